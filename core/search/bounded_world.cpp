#include "core/search/bounded_world.h"

#include "core/sim/play_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace idemlab {

Expected<Scenario> castToSearch(const Scenario& scenario, const Bounds& bounds) {
    const int clients = bounds.clients.value_or(static_cast<int>(scenario.clients.size()));
    if (scenario.clients.empty() || clients < 1 || clients > maxSearchClients) {
        return fail(fmt::format("a search takes from 1 to {} clients, not {}", maxSearchClients, clients));
    }
    const auto [least, most] = std::minmax({bounds.attempts - 1, bounds.drops, bounds.crashes, bounds.jumps});
    if (least < 0 || std::max(most, bounds.attempts) > maxBound) {
        return fail(fmt::format("a search takes at least one attempt, and no bound above {}", maxBound));
    }
    Scenario cast = scenario;
    cast.stage.clear();
    cast.bookmarks.clear();
    cast.expect.reset();
    for (int suffix = 2; std::ssize(cast.clients) < clients; ++suffix) {
        Client copy = scenario.clients.front();
        copy.name = fmt::format("{}-{}", shortened(copy.name, 12), suffix);
        if (std::ranges::count(cast.clients, copy.name,
                               [](const Client& each) { return lowerCase(each.name); }) == 0) {
            cast.clients.push_back(std::move(copy));
        }
    }
    cast.clients.resize(clients);
    std::ranges::sort(cast.clients, {}, &Client::name);
    return cast;
}

Allowance allowanceFor(const SearchOptions& options) {
    // Tables grow by doubling, so the default of 1.5 GB as counted stays under 2 GB as used.
    constexpr std::int64_t bytesPerState = 150;
    constexpr std::int64_t mostNodes = 4'000'000'000;
    const std::int64_t states = std::min(options.maxStates, mostNodes);
    return {states, bytesPerState * std::max(states, defaultMaxStates), options.onProgress};
}

std::vector<Action> BoundedWorld::enabled(const Cast& cast) const {
    std::vector<Action> actions;
    const auto offer = [&](bool allowed, const Action& action) {
        if (allowed && isEnabled(cast, world, action)) {
            actions.push_back(action);
        }
    };
    for (std::size_t client = 0; client < world.clients.size(); ++client) {
        offer(world.clients[client].sent < left.attempts && wouldSend(cast, world, client),
              action::Send{client});
    }
    for (std::size_t attempt = 0; attempt < world.attempts.size(); ++attempt) {
        offer(true, action::Advance{attempt});
        offer(left.drops > 0 && (left.providerDrops || !world.attempts[attempt].call), action::Drop{attempt});
        offer(left.crashes > 0, action::Crash{attempt});
    }
    offer(left.jumps > 0, stage::Jump{searchJumpSeconds});
    return actions;
}

StepOutcome BoundedWorld::take(const Cast& cast, const Action& action, StepRecord* record) {
    StepOutcome outcome = apply(cast, world, action, record);
    left.drops -= std::holds_alternative<action::Drop>(action) ? 1 : 0;
    left.crashes -= std::holds_alternative<action::Crash>(action) ? 1 : 0;
    if (std::holds_alternative<stage::Jump>(action)) {
        --left.jumps;
        apply(cast, world, stage::Sweep{});
    }
    return outcome;
}

std::string BoundedWorld::key() {
    StateWalker walker;
    walker(world.commons, world.nextToken, left.drops, left.crashes, left.jumps);
    for (const ClientState& client : world.clients) {
        walker(client.belief, client.sent, client.wantsToSend);
    }
    for (Attempt& attempt : world.attempts) {
        walker(attempt, attempt.client, attempt.number, attempt.worker ? attempt.worker->steps() : 0);
    }
    return walker.bytes();
}

namespace {

std::vector<Direction> replayed(const Cast& cast, const Bounds& bounds, const std::vector<Action>& actions) {
    BoundedWorld state{World(cast), bounds};
    std::vector<Direction> directions;
    for (const Action& action : actions) {
        StepRecord record;
        state.take(cast, action, &record);
        directions.push_back(exactDirection(record.event).value());
        if (record.event.kind == EventKind::Jump) {
            directions.emplace_back(stage::Sweep{});
        }
    }
    return directions;
}

} // namespace

std::optional<std::vector<Direction>> exploreUnreduced(const Cast& cast, const Bounds& bounds,
                                                       Allowance& allowance) {
    std::deque<std::pair<BoundedWorld, std::vector<Action>>> queue;
    std::unordered_set<std::string> seen;
    queue.emplace_back(BoundedWorld{World(cast), bounds}, std::vector<Action>());
    for (; !queue.empty(); queue.pop_front()) {
        const auto& [state, way] = queue.front();
        World rested = state.world;
        if (rested.attempts.empty()) {
            playOut(cast, rested, [&](const Action& action) { return apply(cast, rested, action); });
        }
        if (!rested.commons.audit.broken.empty()) {
            return replayed(cast, bounds, way);
        }
        for (const Action& action : state.enabled(cast)) {
            BoundedWorld next = state;
            next.take(cast, action);
            if (const auto [key, isNew] = seen.insert(next.key()); isNew) {
                allowance.addState();
                allowance.addBytes(2 * key->size());
                queue.emplace_back(std::move(next), way).second.push_back(action);
            }
        }
    }
    return std::nullopt;
}

} // namespace idemlab
