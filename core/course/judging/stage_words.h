#pragma once

#include "core/sim/scenario.h"
#include "core/trace/trace.h"

namespace idemlab::course {

/// Directions as one sentence, such as "phone sends; phone.1's reply is lost."
[[nodiscard]] std::string tellDirections(const std::vector<Direction>& directions);

/// The kinds of trouble in a run, such as "a lost reply" or "two requests in flight at once".
[[nodiscard]] std::vector<std::string> troublesIn(const Trace& trace);

} // namespace idemlab::course
