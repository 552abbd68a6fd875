#pragma once

#include <string>
#include <string_view>

namespace idemlab {

/// Appends `text` in quotes, with the fewest escapes. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& json, std::string_view text);

/// The order in which RFC 8785 writes members, given their names in UTF-8.
[[nodiscard]] bool sortsBeforeInUtf16(std::string_view left, std::string_view right);

} // namespace idemlab
