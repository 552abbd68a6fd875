#pragma once

#include "core/trace/event.h"

namespace idemlab {

struct TraceIntent {
    std::string name;
    RequestSummary request;
    bool operator==(const TraceIntent&) const = default;
};

struct TraceClient {
    std::string name;
    std::string intent;
    bool operator==(const TraceClient&) const = default;
};

/// A whole run. Steps are counted from 0 in code, and from 1 wherever people read them.
struct Trace {
    std::string title;
    std::string design;
    DatabaseKind database = DatabaseKind::Postgres;
    bool live = false;          // from the live server, where no auditor judges
    std::int64_t startTime = 0; // what now() gave at time 0
    Schema schema;
    std::vector<TraceIntent> intents;
    std::vector<TraceClient> clients;
    std::vector<RowState> initialRows;
    std::vector<Event> events;
    bool operator==(const Trace&) const = default;
};

/// The step and every step that led to it, in order. For a violation, that includes what it conflicts with.
[[nodiscard]] std::vector<std::size_t> causalPast(const Trace& trace, std::size_t step);

} // namespace idemlab
