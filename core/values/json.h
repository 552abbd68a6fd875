#pragma once

#include "core/values/error.h"
#include "core/values/value.h"

namespace idemlab {

inline constexpr int maxJsonDepth = 64;

/// A request body as PHP's json_decode($text, true) gives it. Refuses duplicate members and deep nesting.
[[nodiscard]] Expected<Value> parseJson(std::string_view text);

/// RFC 8785, except that integers keep all their digits. Refuses what parseJson refuses.
[[nodiscard]] Expected<std::string> canonicalJson(std::string_view text);

/// Compact JSON in the value's own order. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string writeJson(const Value& value);

} // namespace idemlab
