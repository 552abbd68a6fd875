#include "core/search/orderings.h"

#include "core/search/bounded_world.h"
#include "core/sim/play_out.h"

#include <algorithm>
#include <random>
#include <unordered_map>

namespace idemlab {
namespace {

using ByEffects = std::map<std::int64_t, double>;

constexpr std::int64_t mostStatesCounted = 12'000;
constexpr int runsSampled = 2'000;

/// An ordering ends once every client has sent and no attempt is open. The play-out then completes it.
class OrderingCounter {
public:
    OrderingCounter(const Cast& cast, Allowance& allowance) : cast_(cast), allowance_(allowance) {}

    const ByEffects& count(BoundedWorld state) {
        std::string key = state.key();
        if (const auto known = counted_.find(key); known != counted_.end()) {
            return known->second;
        }
        allowance_.addState();
        ByEffects total;
        if (canEnd(state.world)) {
            total[effectsOfPlayOut(state.world)] = 1;
        }
        for (const Action& action : state.enabled(cast_)) {
            BoundedWorld next = state;
            const std::int64_t effects = next.take(cast_, action).effects;
            for (const auto& [later, orderings] : count(std::move(next))) {
                total[effects + later] += orderings;
            }
        }
        return counted_[std::move(key)] = std::move(total);
    }

    /// Picks each step with equal chance among those possible, as a tester's luck might.
    std::int64_t sample(BoundedWorld state, std::mt19937& random) {
        for (std::int64_t effects = 0;;) {
            allowance_.addStep();
            const std::vector<Action> actions = state.enabled(cast_);
            const std::size_t choices = actions.size() + (canEnd(state.world) || actions.empty() ? 1 : 0);
            const std::size_t choice = random() % choices;
            if (choice == actions.size()) {
                return effects + effectsOfPlayOut(state.world);
            }
            effects += state.take(cast_, actions[choice]).effects;
        }
    }

private:
    static bool canEnd(const World& world) {
        return world.attempts.empty() && std::ranges::count(world.clients, 0, &ClientState::sent) == 0;
    }

    std::int64_t effectsOfPlayOut(World world) const {
        std::int64_t effects = 0;
        playOut(cast_, world, [&](const Action& action) {
            StepOutcome outcome = apply(cast_, world, action);
            effects += outcome.effects;
            return outcome;
        });
        return effects;
    }

    const Cast& cast_;
    Allowance& allowance_;
    std::unordered_map<std::string, ByEffects> counted_;
};

} // namespace

Expected<Orderings> divideOrderings(const Scenario& scenario, const Design& design,
                                    const SearchOptions& options) {
    const auto cast = castToSearch(scenario, options.bounds).and_then([&](const Scenario& resized) {
        return makeCast(resized, design);
    });
    if (!cast) {
        return fail(cast.error());
    }
    (*cast)->judged = {};
    const BoundedWorld start{World(**cast), options.bounds};
    SearchOptions limited = options;
    limited.maxStates = std::min(options.maxStates, mostStatesCounted);
    Allowance allowance = allowanceFor(limited);
    OrderingCounter counter(**cast, allowance);
    Orderings orderings;
    try {
        orderings.byEffects = counter.count(start);
        orderings.counted = true;
    } catch (const SearchStopped&) {
        orderings.counted = false;
    }
    try {
        std::mt19937 random(1);
        for (int run = 0; run < runsSampled && !orderings.counted; ++run) {
            ++orderings.byEffects[counter.sample(start, random)];
        }
    } catch (const SearchStopped&) {
        return fail("cancelled");
    }
    for (const auto& [effects, count] : orderings.byEffects) {
        orderings.total += count;
    }
    return orderings;
}

} // namespace idemlab
