#pragma once

#include "core/sim/scenario.h"
#include "core/values/toml.h"

#include <algorithm>

namespace idemlab {

// Readers for parts of a scenario, for files that embed them. They run inside readToml().

/// Directions, whose names are spelled as `clients` spells them.
[[nodiscard]] std::vector<Direction> readStage(const TomlNode& list, const std::vector<Client>& clients);
[[nodiscard]] Expectation readExpectation(const TomlNode& table, const std::vector<Client>& clients);
/// A whole scenario, from a table with a scenario's fields.
[[nodiscard]] Scenario readScenario(const TomlNode& table);

/// The name of the one of `all` (in order of name) that `name` spells in any letter case, or else `name`.
template <typename Named>
[[nodiscard]] std::string declaredName(const std::vector<Named>& all, const std::string& name) {
    if (std::ranges::binary_search(all, name, {}, &Named::name)) {
        return name;
    }
    const auto found =
        std::ranges::find(all, lowerCase(name), [](const Named& each) { return lowerCase(each.name); });
    return found == all.end() ? name : found->name;
}

/// The same, but a name that none has is rejected at `node`.
template <typename Named>
[[nodiscard]] std::string requireName(const std::vector<Named>& all, const std::string& name,
                                      std::string_view noun, const TomlNode& node) {
    std::string declared = declaredName(all, name);
    if (!std::ranges::binary_search(all, declared, {}, &Named::name)) {
        std::vector<std::string> known;
        std::ranges::transform(all, std::back_inserter(known), &Named::name);
        node.reject("there is no " + std::string(noun) + " '" + shortened(name, 60) + "'. " +
                    suggestion(name, known));
    }
    return declared;
}

} // namespace idemlab
