#pragma once

#include "core/values/error.h"

#include <optional>
#include <string_view>

namespace idemlab::live {

inline constexpr std::size_t maxKeyLength = 255;
inline constexpr std::string_view anonymousAccount = "anonymous";

/// An RFC 9651 item that is a string. Its parameters, if any, are checked and dropped.
[[nodiscard]] Expected<std::string> parseStructuredString(std::string_view field);

/// The key as it stands, if it has 1 to 255 characters.
[[nodiscard]] Expected<std::string> parsePlainKey(std::string_view field);

/// An Idempotency-Key of the IETF draft: a structured string if it starts with a quote, else plain.
[[nodiscard]] Expected<std::string> parseKey(std::string_view field);

/// The account of an Authorization header: a hash of its Bearer token or its Basic user.
[[nodiscard]] Expected<std::string> accountOf(std::string_view authorization);

} // namespace idemlab::live
