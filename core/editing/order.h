#pragma once

#include "core/editing/run.h"

namespace idemlab::editing {

/// The positions that a step can take, counted after the move. Both ends are included.
struct Places {
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] bool contains(std::size_t place) const { return first <= place && place <= last; }
    bool operator==(const Places&) const = default;
};

/// A step stays after those that make it possible, and before those that it makes possible.
[[nodiscard]] Places placesFor(const Trace& trace, std::size_t step);

[[nodiscard]] Expected<Edit> moveStep(const Run& run, std::size_t step, std::size_t place);

/// The attempt takes its next step once `steps` steps have been played.
[[nodiscard]] Expected<Edit> stepWorker(const Run& run, const std::string& attempt, std::size_t steps);

/// Removes the direction that takes this step. A send takes the directions of its attempt with it.
[[nodiscard]] Expected<Edit> removeDirection(const Run& run, std::size_t step);

/// Removes the directions after the focus that took steps before the edit and now take none, such as
/// those of a worker that it crashed. `after` is the edit's own trace. Gives whether any went.
bool removeSpentDirections(Edit& edit, const Run& before, const Trace& after);

} // namespace idemlab::editing
