#pragma once

#include "core/search/space/bundles.h"
#include "core/search/space/state.h"
#include "core/search/space/visited.h"

namespace idemlab {

/// One mover's one move, counted as Pass lists them.
struct Choice {
    std::size_t mover = 0;
    std::size_t move = 0;
};

/// One exhaustive walk of the states of one model, cheapest first.
class Pass {
public:
    Pass(const Model& model, Allowance& allowance);

    /// The way to the first violation, if there is one.
    [[nodiscard]] std::optional<std::vector<Choice>> findViolation();
    /// The directions that take a real cast the same way. The model must not be pooled.
    [[nodiscard]] std::vector<Direction> directionsOf(const std::vector<Choice>& way);

private:
    void widenBundles(State& state);
    [[nodiscard]] std::optional<std::vector<Choice>> walk();
    [[nodiscard]] std::size_t moverCount(const State& state) const;
    [[nodiscard]] const std::vector<Move>& movesOf(const State& state, std::size_t mover);

    const Model& model_;
    Allowance& allowance_;
    Parts parts_;
    MoveTable table_;
    Bundles bundles_;
    State initial_;
};

} // namespace idemlab
