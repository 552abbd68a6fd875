#include "core/export/layout/ink.h"

#include <array>

namespace idemlab::layout {
namespace {

struct Colours {
    std::uint32_t light;
    std::uint32_t dark;
};

constexpr std::array<Colours, inkCount> colours{{
    {0xffffff, 0x1b1f27}, // Paper
    {0x1c2230, 0xe6e9ef}, // Text
    {0x5f6779, 0x9aa3b5}, // Muted
    {0xd9dde5, 0x363d4b}, // Rule
    {0xebeef4, 0x2b313d}, // Pill
    {0x15753a, 0x62d38c}, // Good
    {0xdff5e6, 0x1b3a29}, // GoodFill
    {0xc42525, 0xff8585}, // Bad
    {0xfbecec, 0x3d2328}, // BadFill
    {0x855600, 0xf0c05a}, // Warning
    {0xfff2d1, 0x3e3520}, // WarningFill
    {0x0b6bcb, 0x66b0ff},
    {0xab5800, 0xf5a552},
    {0x7b3fd1, 0xbd9bff},
    {0x08787f, 0x4fd0d6},
    {0xb82d7d, 0xf78bc6},
    {0x5c6f12, 0xb9cf5e},
}};

constexpr std::array<std::string_view, 6> marks{"●", "◆", "■", "▲", "▼", "★"};

} // namespace

std::uint32_t lightColour(Ink ink) {
    return colours[static_cast<std::size_t>(ink)].light;
}

std::uint32_t darkColour(Ink ink) {
    return colours[static_cast<std::size_t>(ink)].dark;
}

Ink clientInk(std::size_t client) {
    return static_cast<Ink>(static_cast<std::size_t>(Ink::Client1) + client % marks.size());
}

std::string_view clientMark(std::size_t client) {
    return marks[client % marks.size()];
}

} // namespace idemlab::layout
