#pragma once

#include "core/export/json/json_trace.h"

namespace idemlab {

/// A scenario or a JSON trace, whichever the name or path holds.
struct RunSource {
    std::optional<Scenario> scenario; // nothing for a live trace
    std::optional<Trace> liveTrace;
    Path origin;
};

/// A path that ends in .json is a trace. Anything else is a scenario, built in or in a file.
[[nodiscard]] Expected<RunSource> openRunSource(std::string_view nameOrPath);

} // namespace idemlab
