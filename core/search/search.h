#pragma once

#include "core/sim/scenario.h"

#include <functional>

namespace idemlab {

struct Bounds {
    std::optional<int> clients; // resizes the cast, adding copies of its first client
    int attempts = 2;           // for each client
    int drops = 1;
    int crashes = 1;
    int jumps = 1;             // of one hour, each followed by a sweep
    bool providerDrops = true; // whether messages on the provider's hop can be lost too
    bool operator==(const Bounds&) const = default;
};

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

/// Such as "2 clients, 2 attempts each, 1 lost message, 1 crash, 1 clock jump".
[[nodiscard]] std::string boundsText(const Bounds& bounds);

} // namespace idemlab
