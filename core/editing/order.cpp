#include "core/editing/order.h"

#include "core/editing/cast.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::editing {
namespace {

/// Whether the later step ends a wait, and the earlier lets go of the lock.
bool releases(const Trace& trace, std::size_t earlier, std::size_t later) {
    const Event& waiter = trace.events[later];
    const auto wait = waiter.statement ? findLastStep(trace, later, byAttempt(waiter.attempt)) : std::nullopt;
    if (!wait || trace.events[*wait].kind != EventKind::Wait) {
        return false;
    }
    const Event& holder = trace.events[earlier];
    const bool letsGo =
        holder.kind == EventKind::Crash || holder.answer ||
        (holder.statement && (holder.statement->verb > Verb::Begin || holder.statement->failure ||
                              !holder.statement->deadlockVictims.empty()));
    return holder.kind == EventKind::StoreHealth ||
           (letsGo && earlier > *wait &&
            std::ranges::count(trace.events[*wait].statement->waitsFor, holder.attempt) > 0);
}

/// Reading what another worker wrote is no reason to stay after it: changing that is the point of a race.
bool mustPrecede(const Trace& trace, std::size_t earlier, std::size_t later) {
    const Event& first = trace.events[earlier];
    const Event& second = trace.events[later];
    if (first.kind == EventKind::Note || second.kind == EventKind::Note) {
        return later + 1 == trace.events.size();
    }
    const bool sameAttempt = !first.attempt.empty() && first.attempt == second.attempt;
    const bool makesCopy = first.kind == EventKind::Duplicate && first.text == second.attempt;
    const bool sendsInTurn =
        first.kind == EventKind::Send && second.kind == EventKind::Send && first.client == second.client;
    return sameAttempt || makesCopy || sendsInTurn || releases(trace, earlier, later);
}

std::vector<bool> takesSteps(const Scenario& scenario, const Trace& trace) {
    std::vector<bool> takes(scenario.stage.size());
    for (const Event& event : trace.events) {
        if (event.direction && event.kind != EventKind::Note) {
            takes[*event.direction] = true;
        }
    }
    return takes;
}

/// The move itself, which need not change the order: a step of the play-out then becomes a staged one.
Edit restage(const Run& run, std::size_t step, std::size_t place) {
    const bool up = place <= step;
    const std::size_t first = std::min(step, place);
    const std::size_t end = std::max(step, place) + 1;
    const Directions moved = retell(run, {step});
    // Steps of the play-out that it jumps ahead of will follow by themselves.
    const std::size_t staged = std::max(first, playOutStart(run.trace));
    const Directions passed =
        retell(run, up ? stepsBetween(first, std::min(step, staged)) : stepsBetween(first + 1, end));
    Directions middle = up ? moved : passed;
    std::ranges::copy(up ? passed : moved, std::back_inserter(middle));
    const Direction exact = *exactDirection(run.trace.events[step]);
    (up ? middle.front() : middle.back()) = exact;
    Edit edit = splice(run, first, end, middle);
    edit.focus -= up ? passed.size() : 0;
    return edit;
}

} // namespace

Places placesFor(const Trace& trace, std::size_t step) {
    Places places{step, step};
    if (trace.events[step].kind == EventKind::Note) {
        return places;
    }
    while (places.first > 0 && !mustPrecede(trace, places.first - 1, step)) {
        --places.first;
    }
    while (places.last + 1 < trace.events.size() && !mustPrecede(trace, step, places.last + 1)) {
        ++places.last;
    }
    return places;
}

Expected<Edit> moveStep(const Run& run, std::size_t step, std::size_t place) {
    if (place == step || !placesFor(run.trace, step).contains(place)) {
        return fail(
            translate("Editing",
                      "That step cannot go there: it stays after its cause, and before its consequence. Move "
                      "those first."));
    }
    return restage(run, step, place);
}

Expected<Edit> stepWorker(const Run& run, const std::string& attempt, std::size_t steps) {
    const auto next = findStep(run.trace, steps, byAttempt(attempt));
    if (!next) {
        return fail(translate("Editing", "%1 has no step left to take.").arg(attempt));
    }
    if (placesFor(run.trace, *next).first > steps) {
        return fail(translate("Editing", "%1 cannot move yet: it waits for an earlier step.").arg(attempt));
    }
    return restage(run, *next, steps);
}

Expected<Edit> removeDirection(const Run& run, std::size_t step) {
    const Event& event = run.trace.events[step];
    if (!event.direction) {
        return fail(translate("Editing", "That step was not staged: it happens by itself in the play-out."));
    }
    Edit edit{run.scenario, std::max<std::size_t>(*event.direction, 1) - 1};
    auto& stage = edit.scenario.stage;
    stage.erase(stage.begin() + static_cast<long>(*event.direction));
    if (event.kind == EventKind::Send || event.kind == EventKind::Duplicate) {
        const AttemptParts gone =
            AttemptParts::parse(event.kind == EventKind::Send ? event.attempt : event.text);
        std::erase_if(stage, [&](const Direction& direction) {
            const std::string* attempt = attemptOf(direction);
            const AttemptParts name = AttemptParts::parse(attempt != nullptr ? *attempt : "");
            return name.client == gone.client && name.number == gone.number &&
                   (event.kind == EventKind::Send || (!gone.copy.empty() && name.copy == gone.copy));
        });
        if (event.kind == EventKind::Send) {
            renumberAttempts(stage, 0, gone, -1);
        }
    }
    return edit;
}

bool removeSpentDirections(Edit& edit, const Run& before, const Trace& after) {
    auto& stage = edit.scenario.stage;
    const std::vector<bool> took = takesSteps(before.scenario, before.trace);
    const std::vector<bool> takes = takesSteps(edit.scenario, after);
    // One that was idle before as well is kept: it may be there for another design.
    Directions idle;
    for (std::size_t index = 0; index < took.size(); ++index) {
        if (!took[index]) {
            idle.push_back(before.scenario.stage[index]);
        }
    }
    Directions kept;
    for (std::size_t index = 0; index < stage.size(); ++index) {
        if (index <= edit.focus || takes[index] || std::ranges::count(idle, stage[index]) > 0) {
            kept.push_back(stage[index]);
        }
    }
    stage = std::move(kept);
    return stage.size() != takes.size();
}

} // namespace idemlab::editing
