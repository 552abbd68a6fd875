#pragma once

#include "core/editing/run.h"

namespace idemlab::editing {

using Directions = std::vector<Direction>;

/// Directions that take exactly these steps of the run, in this order. Where they can, they name points
/// and messages instead of counting steps, so that they carry over to other designs.
[[nodiscard]] Directions retell(const Run& run, const std::vector<std::size_t>& steps);

/// Directions that take all steps before `step`, even if that splits one or reaches into the play-out.
[[nodiscard]] Directions directionsBefore(const Run& run, std::size_t step);

/// The scenario's directions from the one that takes `step`. A split one goes on where it stopped.
[[nodiscard]] Directions directionsFrom(const Run& run, std::size_t step);

/// Puts the directions in place of the steps from `first` up to `end`, and focuses on the last of them.
[[nodiscard]] Edit splice(const Run& run, std::size_t first, std::size_t end, const Directions& inserted);

/// The steps from `first` up to `end`.
[[nodiscard]] std::vector<std::size_t> stepsBetween(std::size_t first, std::size_t end);

} // namespace idemlab::editing
