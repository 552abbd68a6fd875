#include "core/values/token.h"

#include <fmt/format.h>

#include <charconv>

namespace idemlab {
namespace {

constexpr std::string_view tokenPrefix = "tok_";
constexpr std::size_t tokenDigits = 8;
constexpr std::uint32_t tokenLimit = 1U << 20;

// Multiplying by an odd number scrambles 32 bits, and multiplying by its inverse restores them.
constexpr std::uint32_t scramble = 0x9E3779B1;
constexpr std::uint32_t unscramble = 0x0E8B2F51;
static_assert(scramble * unscramble == 1);

} // namespace

std::string tokenText(std::uint32_t number) {
    return fmt::format("{}{:08x}", tokenPrefix, (number + 1) * scramble);
}

std::optional<std::uint32_t> tokenNumber(std::string_view text) {
    if (text.size() != tokenPrefix.size() + tokenDigits || !text.starts_with(tokenPrefix) ||
        text.find_first_not_of("0123456789abcdef", tokenPrefix.size()) != std::string_view::npos) {
        return std::nullopt;
    }
    std::uint32_t bits = 0;
    std::from_chars(text.data() + tokenPrefix.size(), text.data() + text.size(), bits, 16);
    const std::uint32_t number = (bits * unscramble) - 1;
    return number < tokenLimit ? std::optional(number) : std::nullopt;
}

} // namespace idemlab
