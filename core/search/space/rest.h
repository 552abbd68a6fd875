#pragma once

#include "core/search/space/state.h"

namespace idemlab {

/// Whether no attempt is open.
[[nodiscard]] bool isAtRest(const State& state, const Parts& parts);

/// Whether the play-out from a state at rest breaks a property.
[[nodiscard]] bool playOutBreaks(const Model& model, const Parts& parts, const State& state,
                                 Allowance& allowance);

} // namespace idemlab
