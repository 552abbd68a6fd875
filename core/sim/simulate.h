#pragma once

#include "core/sim/scenario.h"
#include "core/trace/playback.h"

namespace idemlab {

/// Plays the scenario's directions and then the play-out. The last event is the note that ends the run,
/// where progress is judged. A direction that cannot be followed leaves a note, and the run goes on.
[[nodiscard]] Expected<Trace> simulate(const Scenario& scenario, const Design& design);

/// One sentence for each way in which the run differs from what was expected.
[[nodiscard]] std::vector<std::string> unmetExpectations(const Expectation& expect, const Trace& trace);

/// In one table or, given no name, in all of the design's.
[[nodiscard]] std::int64_t countCommittedRows(const Trace& trace, const Snapshot& end,
                                              const std::string& table);

} // namespace idemlab
