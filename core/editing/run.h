#pragma once

#include "core/sim/scenario.h"
#include "core/trace/trace.h"

namespace idemlab::editing {

/// A scenario, and the trace that it gives on some design.
struct Run {
    const Scenario& scenario;
    const Trace& trace;
};

/// A changed scenario. `focus` is the direction whose steps show the change.
struct Edit {
    Scenario scenario;
    std::size_t focus = 0;
};

/// The step that an edit is aimed at. With none, each edit picks the place where it teaches most.
using Aim = std::optional<std::size_t>;

/// How many steps have been played once the edit's focus is done, in the trace of the changed scenario.
[[nodiscard]] std::size_t stepsThrough(const Trace& trace, std::size_t direction);

/// The first step of the play-out.
[[nodiscard]] std::size_t playOutStart(const Trace& trace);

/// The first step from `from` on for which `matches` holds.
template <typename Predicate>
[[nodiscard]] std::optional<std::size_t> findStep(const Trace& trace, std::size_t from,
                                                  const Predicate& matches) {
    for (std::size_t step = from; step < trace.events.size(); ++step) {
        if (trace.events[step].kind != EventKind::Note && matches(trace.events[step])) {
            return step;
        }
    }
    return std::nullopt;
}

/// The last step before `end` for which `matches` holds.
template <typename Predicate>
[[nodiscard]] std::optional<std::size_t> findLastStep(const Trace& trace, std::size_t end,
                                                      Predicate matches) {
    for (std::size_t step = std::min(end, trace.events.size()); step-- > 0;) {
        if (trace.events[step].kind != EventKind::Note && matches(trace.events[step])) {
            return step;
        }
    }
    return std::nullopt;
}

[[nodiscard]] inline auto byAttempt(const std::string& attempt) {
    return [&attempt](const Event& event) { return event.attempt == attempt; };
}

[[nodiscard]] inline bool delivers(const Event& event, Message message) {
    return event.kind == EventKind::Arrive && event.message == message;
}

} // namespace idemlab::editing
