#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace idemlab {

/// The text of the simulator's token with this number. It looks random, and does not sort by number.
[[nodiscard]] std::string tokenText(std::uint32_t number);

/// The number of a simulator token, if that is what the whole text is.
[[nodiscard]] std::optional<std::uint32_t> tokenNumber(std::string_view text);

} // namespace idemlab
