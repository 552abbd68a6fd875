#pragma once

#include "core/sim/scenario.h"

namespace idemlab {

struct BuiltIn {
    std::string name;
    std::string summary;
    Path path;
};

/// From naive to complete.
[[nodiscard]] const std::vector<BuiltIn>& builtInDesigns();
[[nodiscard]] const std::vector<BuiltIn>& builtInScenarios();

/// A built-in name in any letter case, or else a path, which may be relative to `folder`.
[[nodiscard]] Expected<std::shared_ptr<const Design>> loadDesign(std::string_view nameOrPath,
                                                                 const Path& folder = {});

/// The design that the scenario carries or names. `origin` is the scenario's file.
[[nodiscard]] Expected<std::shared_ptr<const Design>> loadDesignOf(const Scenario& scenario,
                                                                   const Path& origin);

struct LoadedScenario {
    Scenario scenario;
    Path origin;
};

/// A built-in name in any letter case, or else a path.
[[nodiscard]] Expected<LoadedScenario> loadScenario(std::string_view nameOrPath);

} // namespace idemlab
