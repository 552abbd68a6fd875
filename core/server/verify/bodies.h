#pragma once

#include "core/payments/api/card_aliases.h"

namespace idemlab::live {

/// The user's body and its two variants. They are made by editing the text, so all else stays as written.
struct VerifyBodies {
    std::string plain;
    std::optional<std::string> changed; // another amount; nothing if the body has no number
    std::string reordered;              // the same fields backwards
    bool isJson = true;
    CardAliases cards;
};

/// A JSON object, or else a form.
[[nodiscard]] Expected<VerifyBodies> makeVerifyBodies(std::string_view body);

} // namespace idemlab::live
