#include "core/search/space/pass.h"

#include "core/search/space/rest.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

std::vector<Choice> wayTo(const Visited& visited, NodeId id) {
    std::vector<Choice> way;
    for (; visited[id].parent != Node::none; id = visited[id].parent) {
        way.push_back({visited[id].mover, visited[id].move});
    }
    std::ranges::reverse(way);
    return way;
}

} // namespace

Pass::Pass(const Model& model, Allowance& allowance)
    : model_(model), allowance_(allowance), parts_(model, allowance), table_(model, parts_, allowance),
      bundles_(parts_, table_, allowance) {
    FreshNames none;
    const int jumps = model.clockMatters ? model.bounds.jumps : 0;
    initial_.commons = parts_.intern(CommonsPart{Commons(model.cast), jumps}, none).id;
    for (std::size_t client = 0; client < model.cast.clients.size() && !model.pooled; ++client) {
        const SlotPart unstarted{.client = model.groups[model.groupOf[client]].first, .state = ClientState()};
        initial_.slots.push_back(
            {.part = parts_.intern(unstarted, none).id, .tag = {static_cast<std::uint8_t>(client)}});
    }
}

/// The slots, then the clock, then any pools.
std::size_t Pass::moverCount(const State& state) const {
    return state.slots.size() + 1 + (model_.pooled ? model_.groups.size() : 0);
}

const std::vector<Move>& Pass::movesOf(const State& state, std::size_t mover) {
    if (mover < state.slots.size()) {
        const Mover slot = state.moverOf(mover, parts_);
        return model_.bundles() ? bundles_.movesOf(slot) : table_.movesOf(slot);
    }
    return table_.movesOf({state.commons, static_cast<PartId>(Mover::clock - (mover - state.slots.size()))});
}

void Pass::widenBundles(State& state) {
    for (std::size_t slot = 0; model_.bundles() && slot < state.slots.size();) {
        const std::vector<Move>& moves = movesOf(state, slot);
        if (!moves.empty() && moves.front().widens) {
            state.follow(State(state), slot, moves.front(), parts_);
            slot = 0; // they are in a new order
        } else {
            ++slot;
        }
    }
}

std::optional<std::vector<Choice>> Pass::findViolation() {
    auto way = walk();
    while (!way && table_.startOverIfStale()) {
        bundles_.forgetMoves();
        way = walk();
    }
    return way;
}

std::optional<std::vector<Choice>> Pass::walk() {
    Visited visited(allowance_);
    boost::unordered_flat_set<const char*> playedOut;
    std::vector<std::vector<NodeId>> byCost;
    std::string key;
    const auto reach = [&](const State& state, const Node& node) {
        state.pack(key, parts_);
        if (const auto id = visited.add(key, node)) {
            byCost.resize(std::max<std::size_t>(byCost.size(), node.cost + 1));
            byCost[node.cost].push_back(*id);
        }
    };
    reach(initial_, {.budget = model_.initialBudget()});

    State state;
    State next;
    for (std::uint32_t cost = 0; cost < byCost.size(); byCost[cost++] = std::vector<NodeId>()) {
        // The list grows while it is read, as moves that cost nothing add to it.
        for (std::size_t place = 0; place < byCost[cost].size(); ++place) { // NOLINT(modernize-loop-convert)
            const NodeId id = byCost[cost][place];
            const Node& node = visited[id];
            if (node.covered) {
                continue;
            }
            state.unpack(node.state(), parts_);
            if (isAtRest(state, parts_) && playedOut.insert(node.key).second &&
                playOutBreaks(model_, parts_, state, allowance_)) {
                return wayTo(visited, id);
            }
            for (std::size_t mover = 0; mover < moverCount(state); ++mover) {
                const std::vector<Move>& moves = movesOf(state, mover);
                for (std::size_t each = 0; each < moves.size(); ++each) {
                    const Move& move = moves[each];
                    if (!node.budget.covers(move.spent)) {
                        continue;
                    }
                    if (move.breaks) {
                        std::vector<Choice> way = wayTo(visited, id);
                        way.push_back({mover, each});
                        return way;
                    }
                    next.follow(state, mover, move, parts_);
                    widenBundles(next);
                    reach(next, {.budget = node.budget - move.spent,
                                 .cost = cost + move.cost,
                                 .parent = id,
                                 .mover = static_cast<std::uint16_t>(mover),
                                 .move = static_cast<std::uint16_t>(each)});
                }
            }
        }
    }
    return std::nullopt;
}

std::vector<Direction> Pass::directionsOf(const std::vector<Choice>& way) {
    std::vector<Direction> directions;
    State state = initial_;
    for (const Choice& choice : way) {
        const Move& move = movesOf(state, choice.mover)[choice.move];
        const SlotTag tag = choice.mover < state.slots.size() ? state.slots[choice.mover].tag : SlotTag();
        const std::string& client = model_.cast.clients[tag.client].policy.name;
        const bool sends = move.steps.front().kind == MoveStep::Kind::Send;
        const std::string attempt = fmt::format("{}.{}", client, tag.number + (sends ? 1 : 0));
        for (const MoveStep& step : move.steps) {
            switch (step.kind) {
            case MoveStep::Kind::Send: directions.emplace_back(stage::Send{client}); break;
            case MoveStep::Kind::Advance: directions.emplace_back(stage::Step{attempt}); break;
            case MoveStep::Kind::Drop: directions.emplace_back(stage::Drop{attempt, step.message}); break;
            case MoveStep::Kind::Crash: directions.emplace_back(stage::Crash{attempt}); break;
            case MoveStep::Kind::Jump:
                directions.insert(directions.end(), {stage::Jump{searchJumpSeconds}, stage::Sweep{}});
                break;
            }
        }
        state.follow(State(state), choice.mover, move, parts_);
    }
    return directions;
}

} // namespace idemlab
