#pragma once

#include "core/values/error.h"
#include "core/values/text.h"

#include <array>

namespace idemlab {

/// Specialise with `noun` and `all` to give an enum the names that users type, in the enum's order.
template <typename Enum>
struct Names;

template <typename Enum>
[[nodiscard]] constexpr std::string_view nameOf(Enum value) {
    return Names<Enum>::all[static_cast<std::size_t>(value)];
}

template <typename Enum>
[[nodiscard]] constexpr auto allOf() {
    std::array<Enum, Names<Enum>::all.size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<Enum>(i);
    }
    return values;
}

/// Ignores letter case and outer spaces. The error suggests the nearest name.
template <typename Enum>
[[nodiscard]] Expected<Enum> parseName(std::string_view text) {
    const std::string wanted = lowerCase(trimmed(text));
    for (const Enum value : allOf<Enum>()) {
        if (nameOf(value) == wanted) {
            return value;
        }
    }
    const auto& all = Names<Enum>::all;
    return fail("unknown " + std::string(Names<Enum>::noun) + " '" + shortened(text, 60) + "'. " +
                suggestion(wanted, std::vector<std::string>(all.begin(), all.end())));
}

} // namespace idemlab
