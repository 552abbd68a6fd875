#pragma once

#include "core/sim/scenario.h"
#include "core/trace/trace.h"

#include <span>

namespace idemlab {

inline constexpr int traceFormat = 1;
inline constexpr std::size_t maxTraceFileBytes = std::size_t{256} << 20;

/// A simulated run, with the scenario and the design that made it.
[[nodiscard]] std::string writeJsonTrace(const Trace& trace, const Scenario& scenario, const Design& design);
/// A trace from the live server, which has no scenario.
[[nodiscard]] std::string writeJsonTrace(const Trace& trace);

struct OpenedTrace {
    std::optional<Scenario> scenario; // carries its design; nothing for a live trace
    Trace trace;
};

/// Runs the embedded scenario afresh, and refuses a file that tells of another run.
[[nodiscard]] Expected<OpenedTrace> readJsonTrace(std::string_view text, const Path& origin);

/// What `idemlab run --json` prints. `unmet` are the expectations that the run missed.
[[nodiscard]] std::string writeRunJson(const Trace& trace, const std::vector<std::string>& unmet);

/// Only `effects`, `violations`, `beliefs` and `attempts`.
[[nodiscard]] std::string writeOutcomeJson(const Trace& trace);

/// A JSON list of events, the first of which is step `first` (from 0) of its trace.
[[nodiscard]] std::string writeJsonEvents(std::span<const Event> events, std::size_t first);
[[nodiscard]] Expected<std::vector<Event>> readJsonEvents(std::string_view text);

} // namespace idemlab
