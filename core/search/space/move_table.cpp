#include "core/search/space/move_table.h"

#include "core/search/space/move_maker.h"

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

/// A move is a few steps long, so a worker this near to its limit may reach it within one.
constexpr int nearStepLimit = maxWorkerSteps - 10;

} // namespace

const std::vector<Move>& MoveTable::movesOf(const Mover& mover) {
    if (const std::vector<Move>* const known = memo_.find(mover)) {
        return *known;
    }
    std::vector<Move> moves;
    model_.forEachTiming(false, [&](BlurredTime* blur) {
        std::ranges::move(MoveMaker(model_, parts_, allowance_, mover, mayRunOut(mover.slot)).make(blur),
                          std::back_inserter(moves));
    });
    for (const Move& move : moves) {
        if (model_.pooled && !move.slots.empty()) {
            countSteps(mover, move);
        }
    }
    // Each turn of a polling loop makes a new time, so only the worker's own count of steps can end it.
    if (stale_ && model_.sleepShows()) {
        throw ModelUnfit();
    }
    return memo_.add(mover, std::move(moves), allowance_);
}

bool MoveTable::mayRunOut(PartId slot) const {
    return slot < stepCounts_.size() && stepCounts_[slot].most >= nearStepLimit;
}

void MoveTable::countSteps(const Mover& mover, const Move& move) {
    const PartId to = move.slots.front().id;
    const Moment arrival{to, parts_.commons(move.commons.id).commons.clock};
    const std::optional<Worker>& worker = parts_.slot(to).attempt->worker;
    if (!worker) {
        return;
    }
    // The copy that stands for this slot would stop early, where a worker that took a shorter way goes on.
    if (worker->steps() >= nearStepLimit) {
        throw ModelUnfit();
    }
    stepCounts_.resize(std::max<std::size_t>(stepCounts_.size(), to + 1));
    // Waiting for a lock is no step of the worker's own.
    const int steps = parts_.slot(to).attempt->waitsForLock && move.steps.size() == 1
                          ? 0
                          : static_cast<int>(move.steps.size());
    int before = 0;
    if (mover.slot < stepCounts_.size()) {
        StepCount& from = stepCounts_[mover.slot];
        const std::int64_t clock = parts_.commons(mover.commons).commons.clock;
        from.next.emplace(clock, arrival, steps);
        before = from.mostBy(clock);
    }
    raise(arrival, before + steps);
}

int MoveTable::StepCount::mostBy(std::int64_t clock) const {
    int steps = 0;
    for (auto each = mostOnArrival.begin(); each != mostOnArrival.end() && each->first <= clock; ++each) {
        steps = std::max(steps, each->second);
    }
    return steps;
}

void MoveTable::raise(Moment moment, int steps) {
    std::vector<std::pair<Moment, int>> pending{{moment, steps}};
    while (!pending.empty()) {
        const auto [each, most] = pending.back();
        pending.pop_back();
        StepCount& count = stepCounts_[each.slot];
        if (most > count.mostBy(each.clock) && !mayRunOut(each.slot)) {
            count.mostOnArrival[each.clock] = most;
            count.most = std::max(count.most, most);
            stale_ = stale_ || mayRunOut(each.slot);
            for (const auto& [clock, next, more] : count.next) {
                if (clock >= each.clock) {
                    pending.emplace_back(next, most + more);
                }
            }
        }
    }
}

bool MoveTable::startOverIfStale() {
    if (stale_) {
        memo_ = {};
    }
    return std::exchange(stale_, false);
}

} // namespace idemlab
