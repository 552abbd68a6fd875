#pragma once

#include "core/search/search.h"
#include "core/search/space/allowance.h"
#include "core/sim/transition.h"

namespace idemlab {

/// The scenario's cast at the size that the bounds ask for, with no staging.
[[nodiscard]] Expected<Scenario> castToSearch(const Scenario& scenario, const Bounds& bounds);

[[nodiscard]] Allowance allowanceFor(const SearchOptions& options);

/// A whole world with the faults that it may still have. It takes no shortcuts, so it is slow and plain.
struct BoundedWorld {
    World world;
    Bounds left;

    [[nodiscard]] std::vector<Action> enabled(const Cast& cast) const;
    StepOutcome take(const Cast& cast, const Action& action, StepRecord* record = nullptr);
    /// Equal for two worlds only if they are the same in every respect that can matter.
    [[nodiscard]] std::string key();
};

/// Gives what explore() gives, by a breadth-first walk with no reductions.
[[nodiscard]] std::optional<std::vector<Direction>> exploreUnreduced(const Cast& cast, const Bounds& bounds,
                                                                     Allowance& allowance);

} // namespace idemlab
