#pragma once

#include "core/payments/request.h"

namespace idemlab {

/// The body's `card`, whether it was sent as text or as a number; empty if there is none.
[[nodiscard]] std::string cardNumber(const Request& request);

/// `text` with all but the last four characters of `card` starred out wherever it appears.
[[nodiscard]] std::string maskCard(std::string text, std::string_view card);

} // namespace idemlab
