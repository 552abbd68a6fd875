#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace idemlab {

[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] std::string upperCase(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// At most `characters` characters of UTF-8 text, ending in an ellipsis if any were cut.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t characters);

/// "1 charge", "2 charges".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// The way forward from a name that is not known: "Did you mean 'x'?", or else the choices.
[[nodiscard]] std::string suggestion(std::string_view unknown, const std::vector<std::string>& known);

/// A whole decimal number and nothing else.
[[nodiscard]] std::optional<std::int64_t> parseInteger(std::string_view text);

/// Seconds, from text such as "90s", "25h" or "1d 12h".
[[nodiscard]] std::optional<std::int64_t> parseDuration(std::string_view text);
[[nodiscard]] std::string formatDuration(std::int64_t seconds);

/// Lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

} // namespace idemlab
