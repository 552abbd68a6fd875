#include "core/search/space/move_table.h"

#include "core/search/space/move_maker.h"

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

/// A move is a few steps long, so a worker this near to its limit may reach it within one.
constexpr int nearStepLimit = maxWorkerSteps - 10;

} // namespace

std::size_t MoveTable::MoverHash::operator()(const Mover& mover) const {
    static_assert(std::has_unique_object_representations_v<Mover>);
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&mover), sizeof mover});
}

const std::vector<Move>& MoveTable::movesOf(const Mover& mover) {
    if (const auto found = known_.find(mover); found != known_.end()) {
        return *found->second;
    }
    allowance_.addBytes(2 * (sizeof(Mover) + sizeof(std::vector<Move>)));
    moves_.push_back(MoveMaker(model_, parts_, allowance_, mover, mayRunOut(mover.slot)).make());
    known_.emplace(mover, &moves_.back());
    for (const Move& move : moves_.back()) {
        if (model_.pooled && !move.slots.empty()) {
            countSteps(mover, move);
        }
    }
    // Each turn of a polling loop makes a new time, so only the worker's own count of steps can end it.
    if (stale_ && model_.clockMatters && model_.cast.design.sleeps) {
        throw ModelUnfit();
    }
    return moves_.back();
}

bool MoveTable::mayRunOut(PartId slot) const {
    return slot < stepCounts_.size() && stepCounts_[slot].most >= nearStepLimit;
}

void MoveTable::countSteps(const Mover& mover, const Move& move) {
    const PartId to = move.slots.front().id;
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
        if (std::ranges::count(from.next, std::pair(to, steps)) == 0) {
            from.next.emplace_back(to, steps);
        }
        before = from.most;
    }
    raise(to, before + steps);
}

void MoveTable::raise(PartId slot, int steps) {
    std::vector<std::pair<PartId, int>> pending{{slot, steps}};
    while (!pending.empty()) {
        const auto [each, most] = pending.back();
        pending.pop_back();
        StepCount& count = stepCounts_[each];
        if (most > count.most && !mayRunOut(each)) {
            count.most = most;
            stale_ = stale_ || mayRunOut(each);
            for (const auto& [next, more] : count.next) {
                pending.emplace_back(next, most + more);
            }
        }
    }
}

bool MoveTable::startOverIfStale() {
    if (stale_) {
        known_.clear();
        moves_.clear();
    }
    return std::exchange(stale_, false);
}

} // namespace idemlab
