#include "core/editing/retell.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace idemlab::editing {
namespace {

bool advances(const Event& event) {
    const auto direction = exactDirection(event);
    return direction && std::holds_alternative<stage::Step>(*direction);
}

bool callsForEffect(const Event& event) {
    return event.message == Message::ProviderCall && !event.lookup;
}

bool writes(const Event& event) {
    return callsForEffect(event) || (event.statement && writesRows(event.statement->verb)) ||
           (event.kind == EventKind::Memory && event.text.starts_with("set"));
}

/// Whether `step` is the first of its attempt for which `matches` holds.
template <typename Predicate>
bool isFirst(const Trace& trace, std::size_t step, Predicate matches) {
    const Event& event = trace.events[step];
    if (!matches(event)) {
        return false;
    }
    const auto earlier = findLastStep(trace, step, [&](const Event& other) {
        return other.attempt == event.attempt && (other.kind == EventKind::Send || matches(other));
    });
    return !earlier || trace.events[*earlier].kind == EventKind::Send;
}

/// The point at which the attempt stands just after this step, if it has a name.
std::optional<Point> pointAfter(const Run& run, std::size_t step) {
    const Event& event = run.trace.events[step];
    const auto next = findStep(run.trace, step + 1, byAttempt(event.attempt));
    if (delivers(event, Message::Reply)) {
        return Point::End;
    }
    if (event.answer) {
        return Point::BeforeReply;
    }
    if (event.kind == EventKind::Arrive && isFirst(run.trace, step, callsForEffect)) {
        return Point::AfterEffect;
    }
    if (next && isFirst(run.trace, *next, writes)) {
        return Point::FirstWrite;
    }
    if (next && isFirst(run.trace, *next, callsForEffect)) {
        return Point::BeforeEffect;
    }
    return std::nullopt;
}

/// The `run` direction that ended with this step, whose meaning is worth more than any guess.
const stage::Run* runEndingAt(const Run& run, std::size_t step) {
    const Event& event = run.trace.events[step];
    const auto next = findStep(run.trace, step + 1, [](const Event&) { return true; });
    if (!event.direction || (next && run.trace.events[*next].direction == event.direction)) {
        return nullptr;
    }
    return std::get_if<stage::Run>(&run.scenario.stage[*event.direction]);
}

/// Tells steps that one attempt takes in a row, none of which but the last waits.
void tellAdvance(const Run& run, std::span<const std::size_t> steps, Directions& directions) {
    const std::string& attempt = run.trace.events[steps.front()].attempt;
    for (std::size_t count = steps.size(); count > 0; --count) {
        const stage::Run* original = runEndingAt(run, steps[count - 1]);
        const auto point = original != nullptr ? original->to : pointAfter(run, steps[count - 1]);
        if (point) {
            directions.emplace_back(stage::Run{attempt, *point});
            steps = steps.subspan(count);
            break;
        }
    }
    directions.insert(directions.end(), steps.size(), stage::Step{attempt});
}

/// A drop or a duplicate advances its attempt by itself, up to the first such message.
bool leadsUpTo(const Trace& trace, std::span<const std::size_t> steps, const Event& fault) {
    return (fault.kind == EventKind::Drop || fault.kind == EventKind::Duplicate) &&
           std::ranges::all_of(steps, [&](std::size_t step) {
               const Event& event = trace.events[step];
               return event.attempt == fault.attempt && event.message != fault.message;
           });
}

} // namespace

std::vector<std::size_t> stepsBetween(std::size_t first, std::size_t end) {
    std::vector<std::size_t> steps(end - first);
    std::iota(steps.begin(), steps.end(), first);
    return steps;
}

Directions retell(const Run& run, const std::vector<std::size_t>& steps) {
    Directions directions;
    std::vector<std::size_t> advance;
    const auto flush = [&] {
        if (!advance.empty()) {
            tellAdvance(run, std::exchange(advance, {}), directions);
        }
    };
    for (const std::size_t step : steps) {
        const Event& event = run.trace.events[step];
        if (advances(event)) {
            if (!advance.empty() && run.trace.events[advance.back()].attempt != event.attempt) {
                flush();
            }
            advance.push_back(step);
            if (event.kind == EventKind::Wait) {
                flush();
            }
        } else if (const auto direction = exactDirection(event)) {
            if (leadsUpTo(run.trace, advance, event)) {
                advance.clear();
            }
            flush();
            directions.push_back(*direction);
        }
    }
    flush();
    return directions;
}

Directions directionsBefore(const Run& run, std::size_t step) {
    const auto& events = run.trace.events;
    const auto& stage = run.scenario.stage;
    const auto split = step < events.size() ? events[step].direction : std::nullopt;
    std::size_t first = step;
    while (first > 0 && events[first - 1].direction == split) {
        --first;
    }
    Directions directions(stage.begin(), stage.begin() + static_cast<long>(split.value_or(stage.size())));
    std::ranges::move(retell(run, stepsBetween(first, step)), std::back_inserter(directions));
    return directions;
}

Directions directionsFrom(const Run& run, std::size_t step) {
    const auto& events = run.trace.events;
    const auto& stage = run.scenario.stage;
    if (step >= events.size() || !events[step].direction) {
        return {};
    }
    // A note only says that its direction ended early: directionsBefore() has told all of it.
    const bool spent = events[step].kind == EventKind::Note && step > 0 &&
                       events[step - 1].direction == events[step].direction;
    return {stage.begin() + static_cast<long>(*events[step].direction + (spent ? 1 : 0)), stage.end()};
}

Edit splice(const Run& run, std::size_t first, std::size_t end, const Directions& inserted) {
    Edit edit{run.scenario};
    Directions& stage = edit.scenario.stage;
    stage = directionsBefore(run, first);
    std::ranges::copy(inserted, std::back_inserter(stage));
    edit.focus = stage.empty() ? 0 : stage.size() - 1;
    std::ranges::move(directionsFrom(run, end), std::back_inserter(stage));
    return edit;
}

} // namespace idemlab::editing
