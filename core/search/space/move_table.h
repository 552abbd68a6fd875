#pragma once

#include "core/search/space/move_memo.h"

#include <set>

namespace idemlab {

/// Remembers each mover's moves, so that the simulator runs once for all the states that hold it.
class MoveTable {
public:
    MoveTable(const Model& model, Parts& parts, Allowance& allowance)
        : model_(model), parts_(parts), allowance_(allowance) {}

    /// The moves stay where they are until startOverIfStale() clears them.
    [[nodiscard]] const std::vector<Move>& movesOf(const Mover& mover);

    /// A pooled search ignores how many steps a worker has taken, which lets a polling loop close into a
    /// cycle. Once it is known that a worker can reach its limit, the moves that lack that end are cleared.
    [[nodiscard]] bool startOverIfStale();

private:
    /// A slot at a time. The clock never goes back, so a loop that ends at a deadline is no cycle of these.
    struct Moment {
        PartId slot = 0;
        std::int64_t clock = 0;
        auto operator<=>(const Moment&) const = default;
    };

    struct StepCount {
        int most = 0;
        std::map<std::int64_t, int> mostOnArrival; // by the clock
        /// By the clock when it moves: where that leads, and after how many more steps.
        std::set<std::tuple<std::int64_t, Moment, int>> next;

        [[nodiscard]] int mostBy(std::int64_t clock) const;
    };

    void countSteps(const Mover& mover, const Move& move);
    void raise(Moment moment, int steps);
    [[nodiscard]] bool mayRunOut(PartId slot) const;

    const Model& model_;
    Parts& parts_;
    Allowance& allowance_;
    MoveMemo memo_;
    std::vector<StepCount> stepCounts_; // by slot
    bool stale_ = false;
};

} // namespace idemlab
