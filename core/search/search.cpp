#include "core/search/search.h"

#include "core/search/bounded_world.h"
#include "core/search/counterexample.h"
#include "core/search/space/explore.h"
#include "core/sim/simulate.h"

#include <stdexcept>

namespace idemlab {

Expected<SearchResult> search(const Scenario& scenario, const Design& design, const SearchOptions& options) {
    auto searched = castToSearch(scenario, options.bounds);
    const auto cast = searched.and_then([&](const Scenario& resized) { return makeCast(resized, design); });
    if (!cast) {
        return fail(cast.error());
    }
    (*cast)->judged = options.properties;
    if (options.reductions && !design.usesMemory) {
        (*cast)->processes = 1; // nothing but Memory tells two processes apart
    }
    SearchResult result{.bounds = options.bounds};
    result.bounds.clients = static_cast<int>(searched->clients.size());

    Allowance allowance = allowanceFor(options);
    std::optional<std::vector<Direction>> way;
    try {
        way = (options.reductions ? explore : exploreUnreduced)(**cast, options.bounds, allowance);
        result.verdict = way ? Verdict::Broken : Verdict::Holds;
    } catch (const SearchStopped&) {
        result.verdict = Verdict::Unfinished;
    }
    result.states = allowance.states();
    if (!way) {
        return result;
    }
    searched->stage = std::move(*way);
    return simulate(*searched, design).and_then([&](const Trace& trace) {
        const auto violation = firstViolation(trace, options.properties);
        if (!violation) {
            throw std::logic_error("a run that the search found does not replay:\n" +
                                   writeScenario(*searched));
        }
        const auto mayGoOn = [&] { return !options.onProgress || options.onProgress(result.states); };
        return judgeRun(shortenCounterexample(*searched, design, violation->second, mayGoOn), design,
                        options.properties, result);
    });
}

} // namespace idemlab
