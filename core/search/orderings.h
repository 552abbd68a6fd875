#pragma once

#include "core/search/search.h"

namespace idemlab {

/// How the complete runs within the bounds divide by their number of effects.
struct Orderings {
    bool counted = false; // every ordering was counted; otherwise runs were drawn at random
    double total = 0;     // orderings counted, or runs drawn
    std::map<std::int64_t, double> byEffects;
};

/// Counts exactly when that is quick, and otherwise samples with a fixed seed.
[[nodiscard]] Expected<Orderings> divideOrderings(const Scenario& scenario, const Design& design,
                                                  const SearchOptions& options);

} // namespace idemlab
