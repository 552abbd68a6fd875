#pragma once

#include "core/sim/transition.h"

namespace idemlab {

/// Applies an action to the world that is being played out.
using TakeAction = std::function<StepOutcome(const Action&)>;

/// Lets a run come to rest with no more faults, and then judges progress.
std::vector<Finding> playOut(const Cast& cast, World& world, const TakeAction& take);

} // namespace idemlab
