#pragma once

#include "core/search/space/allowance.h"
#include "core/search/space/bounds.h"
#include "core/sim/cast.h"

namespace idemlab {

/// Tries every order within the bounds, with every reduction on. Gives the directions of a run that
/// breaks one of the cast's judged properties, by itself or in its play-out; nothing if none does.
/// Throws SearchStopped when the allowance ends first.
[[nodiscard]] std::optional<std::vector<Direction>> explore(const Cast& cast, const Bounds& bounds,
                                                            Allowance& allowance);

} // namespace idemlab
