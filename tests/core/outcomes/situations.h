#pragma once

#include "core/sim/scenario.h"

namespace idemlab::testing {

/// Stages one of the recorded situations, S1 to S6, for clients "A" and "B". B then sends once more.
[[nodiscard]] Scenario stageSituation(const std::string& situation, bool claimsFirst);

} // namespace idemlab::testing
