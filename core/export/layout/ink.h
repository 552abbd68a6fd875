#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace idemlab::layout {

/// What a colour is for. A theme gives each role its colour.
enum class Ink {
    Paper,
    Text,
    Muted,
    Rule,
    Pill,
    Good,
    GoodFill,
    Bad,
    BadFill,
    Warning,
    WarningFill,
    Client1,
    Client2,
    Client3,
    Client4,
    Client5,
    Client6,
};

inline constexpr std::size_t inkCount = static_cast<std::size_t>(Ink::Client6) + 1;

/// As 0xRRGGBB.
[[nodiscard]] std::uint32_t lightColour(Ink ink);
[[nodiscard]] std::uint32_t darkColour(Ink ink);

/// Each client has a colour and, for those who cannot tell colours apart, a mark such as "●".
[[nodiscard]] Ink clientInk(std::size_t client);
[[nodiscard]] std::string_view clientMark(std::size_t client);

} // namespace idemlab::layout
