#include "core/editing/run.h"

namespace idemlab::editing {

std::size_t stepsThrough(const Trace& trace, std::size_t direction) {
    const auto last = findLastStep(trace, trace.events.size(), [&](const Event& event) {
        return event.direction && *event.direction <= direction;
    });
    return last ? *last + 1 : 0;
}

std::size_t playOutStart(const Trace& trace) {
    std::size_t step = 0;
    while (step < trace.events.size() && trace.events[step].direction) {
        ++step;
    }
    return step;
}

} // namespace idemlab::editing
