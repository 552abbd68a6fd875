#pragma once

#include "core/search/space/move.h"
#include "core/sim/transition.h"

namespace idemlab {

/// Finds a mover's moves by running the simulator on a world that holds nobody else.
class MoveMaker {
public:
    /// `mayRunOut` says that the mover's worker may have used up its steps.
    MoveMaker(const Model& model, Parts& parts, Allowance& allowance, const Mover& mover, bool mayRunOut);

    [[nodiscard]] std::vector<Move> make(BlurredTime* blur);

private:
    struct Branch {
        World world;
        Move move;
        int jumpsLeft = 0;
        std::uint32_t answeredGroups = 0;
        bool attemptEnded = false;
        bool observable = false; // whether the last step could depend on, or matter to, anyone else
    };

    [[nodiscard]] Branch start(BlurredTime* blur) const;
    void jump(Branch branch);
    void send(Branch branch);
    [[nodiscard]] std::vector<Branch> stepsOfAttempt(const Branch& branch, bool mayRunOut);
    [[nodiscard]] Branch take(Branch branch, MoveStep::Kind kind, const Action& action);
    [[nodiscard]] bool mayBeUnobservable(const Attempt& attempt) const;
    void settle(Branch branch);
    void emit(Branch branch);

    const Model& model_;
    Parts& parts_;
    Allowance& allowance_;
    const Mover& mover_;
    bool mayRunOut_;
    std::size_t client_ = 0;
    bool holdsClient_ = false;
    std::vector<Move> moves_;
};

} // namespace idemlab
