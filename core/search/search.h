#pragma once

#include "core/search/space/bounds.h"
#include "core/sim/scenario.h"

#include <functional>

namespace idemlab {

inline constexpr int maxSearchClients = 16;
inline constexpr int maxBound = 100;
inline constexpr std::int64_t defaultMaxStates = 10'000'000;

struct SearchOptions {
    Bounds bounds;
    PropertySet properties = PropertySet::all();
    std::int64_t maxStates = defaultMaxStates;
    /// Turning the reductions off changes the number of states, never the verdict.
    bool reductions = true;
    /// Called often with the states so far, on the searching thread. Returning false cancels.
    std::function<bool(std::int64_t)> onProgress;
};

enum class Verdict { Holds, Broken, Unfinished };

template <>
struct Names<Verdict> {
    static constexpr std::string_view noun = "verdict";
    static constexpr std::array<std::string_view, 3> all{"holds", "broken", "unfinished"};
};

struct SearchResult {
    Verdict verdict = Verdict::Unfinished;
    std::int64_t states = 0;
    Bounds bounds; // as searched, with `clients` filled in
    /// When broken: a short run, on the design that the searched scenario names, and what it breaks.
    std::optional<Scenario> counterexample;
    PropertySet violations;
    std::string explanation;
};

/// Keeps the scenario's cast, ignores its staging, and tries every order of steps within the bounds.
/// The same input always gives the same result, and searches on different threads share nothing.
[[nodiscard]] Expected<SearchResult> search(const Scenario& scenario, const Design& design,
                                            const SearchOptions& options);

} // namespace idemlab
