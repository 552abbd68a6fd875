#pragma once

#include "core/search/space/move.h"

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
    struct MoverHash {
        using is_avalanching = void;
        std::size_t operator()(const Mover& mover) const;
    };

    struct StepCount {
        int most = 0;
        std::vector<std::pair<PartId, int>> next; // slots that follow, and after how many more steps
    };

    void countSteps(const Mover& mover, const Move& move);
    void raise(PartId slot, int steps);
    [[nodiscard]] bool mayRunOut(PartId slot) const;

    const Model& model_;
    Parts& parts_;
    Allowance& allowance_;
    boost::unordered_flat_map<Mover, const std::vector<Move>*, MoverHash> known_;
    std::deque<std::vector<Move>> moves_;
    std::vector<StepCount> stepCounts_; // by slot
    bool stale_ = false;
};

} // namespace idemlab
