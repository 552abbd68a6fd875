#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace idemlab {

/// Valid UTF-8 with a space for each control character and line break.
[[nodiscard]] std::string oneLine(std::string_view text);

/// Text for an HTML or XML element, or for a quoted attribute. Line breaks and tabs stay.
[[nodiscard]] std::string escapeMarkup(std::string_view text);

/// One word for a POSIX shell, quoted if it needs to be.
[[nodiscard]] std::string shellWord(std::string_view text);

/// One record of RFC 4180, with its CRLF. A cell that a spreadsheet would run as a formula gets a leading
/// apostrophe.
[[nodiscard]] std::string csvRecord(const std::vector<std::string>& cells);

/// Starts a CSV file, so that Excel reads it as UTF-8.
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace idemlab
