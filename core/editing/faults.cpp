#include "core/editing/faults.h"

#include "core/editing/cast.h"
#include "core/values/json.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::editing {
namespace {

bool isSend(const Event& event) {
    return event.kind == EventKind::Send;
}

bool isReply(const Event& event) {
    return delivers(event, Message::Reply);
}

/// The first match from the aim on; unaimed, the first in the play-out. Failing that, the last before.
template <typename Predicate>
std::optional<std::size_t> nearest(const Trace& trace, Aim aim, Predicate matches) {
    const std::size_t from = aim.value_or(playOutStart(trace));
    const auto next = findStep(trace, from, matches);
    return next ? next : findLastStep(trace, from, matches);
}

/// The step that sent the attempt aimed at, or else the run's first.
std::optional<std::size_t> sendOf(const Trace& trace, Aim aim) {
    if (!aim || trace.events[*aim].attempt.empty()) {
        return findStep(trace, 0, isSend);
    }
    AttemptParts original = AttemptParts::parse(trace.events[*aim].attempt);
    original.copy.clear();
    return findStep(trace, 0, byAttempt(original.text()));
}

/// A client like the one that sent this, with the very same key.
Client sameKeyAs(const Run& run, const Event& sent) {
    Client client = clientNamed(run.scenario, sent.client);
    client.key = sent.request->key;
    client.keys = client.key ? KeyPolicy::PerIntent : KeyPolicy::None;
    return client;
}

/// Puts a drop or a duplicate where the message would have arrived.
template <typename Fault>
Edit strike(const Run& run, std::size_t arrival, bool arrivesAnyway) {
    const Event& event = run.trace.events[arrival];
    Edit edit =
        splice(run, arrival, arrival + (arrivesAnyway ? 0 : 1), {Fault{event.attempt, *event.message}});
    // The fault advances the attempt by itself, unless an earlier message of its kind is in the way.
    const bool firstOfKind = !findLastStep(run.trace, arrival, [&](const Event& other) {
        return other.attempt == event.attempt && other.message == event.message && !isSend(other);
    });
    auto& stage = edit.scenario.stage;
    if (firstOfKind && !event.lookup && edit.focus > 0) {
        const auto* lead = std::get_if<stage::Run>(&stage[edit.focus - 1]);
        if (lead != nullptr && lead->attempt == event.attempt) {
            stage.erase(stage.begin() + static_cast<long>(--edit.focus));
        }
    }
    return edit;
}

/// The arrival of the message that this step shows or sends.
std::optional<std::size_t> arrivalOf(const Trace& trace, Aim aim) {
    if (!aim || !trace.events[*aim].message || trace.events[*aim].kind == EventKind::Drop) {
        return std::nullopt;
    }
    const Event& aimed = trace.events[*aim];
    return findStep(trace, *aim, [&](const Event& event) {
        return event.attempt == aimed.attempt && delivers(event, *aimed.message);
    });
}

/// Where a change to the world belongs: after the aim, or before the first retry of the play-out.
std::size_t placeFor(const Trace& trace, Aim aim) {
    if (aim) {
        return *aim + 1;
    }
    const auto retry = findStep(trace, playOutStart(trace), [](const Event& event) {
        return isSend(event) && AttemptParts::parse(event.attempt).number > 1;
    });
    return retry.value_or(playOutStart(trace));
}

} // namespace

Expected<Edit> race(const Run& run, Aim aim) {
    const auto sent = sendOf(run.trace, aim);
    if (!sent) {
        return fail(translate("Editing", "There is no request to race."));
    }
    const Event& event = run.trace.events[*sent];
    Scenario scenario = run.scenario;
    const std::string rival = addClient(scenario, sameKeyAs(run, event));
    Edit edit = splice({scenario, run.trace}, *sent + 1, *sent + 1,
                       {stage::Send{rival}, stage::Run{event.attempt, Point::FirstWrite},
                        stage::Run{rival + ".1", Point::FirstWrite}});
    auto& stage = edit.scenario.stage;
    const auto rest = stage.begin() + static_cast<long>(edit.focus) + 1;
    stage.erase(std::remove(rest, stage.end(), Direction{stage::Run{event.attempt, Point::FirstWrite}}),
                stage.end());
    return edit;
}

Expected<Edit> drop(const Run& run, Aim aim) {
    auto arrival = arrivalOf(run.trace, aim);
    arrival = arrival ? arrival : nearest(run.trace, aim, isReply);
    if (!arrival) {
        return fail(translate("Editing", "No reply arrives in this run, so there is none to drop."));
    }
    return strike<stage::Drop>(run, *arrival, false);
}

Expected<Edit> duplicate(const Run& run, Aim aim) {
    auto arrival = arrivalOf(run.trace, aim);
    arrival = arrival ? arrival : arrivalOf(run.trace, sendOf(run.trace, aim));
    if (!arrival) {
        return fail(translate("Editing", "That request never arrives, so there is nothing to copy."));
    }
    return strike<stage::Duplicate>(run, *arrival, true);
}

Edit send(const Run& run, const std::string& client, std::size_t steps) {
    const auto sends = [&](const Event& event) { return isSend(event) && event.client == client; };
    const auto previous = findLastStep(run.trace, steps, sends);
    if (findStep(run.trace, steps, sends) == steps && !run.trace.events[steps].direction) {
        return splice(run, steps, steps + 1, {stage::Send{client}});
    }
    Edit edit = splice(run, steps, steps, {stage::Send{client}});
    const int number = previous ? AttemptParts::parse(run.trace.events[*previous].attempt).number + 1 : 1;
    renumberAttempts(edit.scenario.stage, edit.focus + 1, {client, number}, 1);
    return edit;
}

Expected<Edit> retry(const Run& run, Aim aim) {
    const auto& events = run.trace.events;
    const auto acts = [](const Event& event) { return !event.client.empty(); };
    if (const auto aimed = aim ? findLastStep(run.trace, *aim + 1, acts) : std::nullopt) {
        const bool answered =
            *aimed == *aim && isReply(events[*aim]) && events[*aim].belief != Belief::Unknown;
        return send(run, events[*aimed].client, *aim + (answered ? 0 : 1));
    }
    const std::size_t place = placeFor(run.trace, std::nullopt);
    if (place < events.size() && isSend(events[place]) &&
        AttemptParts::parse(events[place].attempt).number > 1) {
        return send(run, events[place].client, place);
    }
    if (const auto reply =
            nearest(run.trace, {}, [](const Event& event) { return isReply(event) && !event.ignored; })) {
        return send(run, events[*reply].client, *reply);
    }
    const auto last = findLastStep(run.trace, events.size(), acts);
    if (!last) {
        return fail(translate("Editing", "No client has sent anything to retry."));
    }
    return send(run, events[*last].client, place);
}

Expected<Edit> reuseKey(const Run& run, Aim aim) {
    const auto sent = sendOf(run.trace, aim);
    if (!sent || !run.trace.events[*sent].request->key) {
        return fail(translate("Editing", "That request has no key to reuse. Give its client one first."));
    }
    const Event& event = run.trace.events[*sent];
    Scenario scenario = run.scenario;
    Client client = sameKeyAs(run, event);
    Intent intent = intentNamed(scenario, client.intent);
    std::int64_t highest = 0;
    for (const TraceIntent& other : run.trace.intents) {
        highest = std::max(highest, std::min<std::int64_t>(other.request.amount, 1'000'000'000));
    }
    const auto body = withMember(intent.body, "amount", highest + 4000);
    if (!body) {
        return fail(body.error());
    }
    intent.body = *body;
    client.rawBody.reset();
    client.intent = addIntent(scenario, intent);
    const std::string name = addClient(scenario, client);
    const std::size_t over = *findLastStep(run.trace, run.trace.events.size(), byAttempt(event.attempt)) + 1;
    const std::size_t place = aim ? over : std::max(over, playOutStart(run.trace));
    return splice({scenario, run.trace}, place, place,
                  {stage::Send{name}, stage::Run{name + ".1", Point::End}});
}

Expected<Edit> crash(const Run& run, Aim aim) {
    const auto& events = run.trace.events;
    const auto running = [](const Event& event) { return event.nextLine != 0; };
    auto step = aim;
    if (!aim) {
        step = nearest(run.trace, {},
                       [&](const Event& event) { return running(event) && !event.effects.empty(); });
        step = step ? step : nearest(run.trace, {}, running);
    } else if (!running(events[*aim]) && !events[*aim].answer) {
        // Aimed at a send or a reply's arrival: the nearest moment at which that worker lives.
        step = nearest(run.trace, aim, [&](const Event& event) {
            return running(event) && event.attempt == events[*aim].attempt;
        });
    }
    if (!step) {
        return fail(translate("Editing", "No worker is running there. Pick one of a worker's steps."));
    }
    return splice(run, *step + 1, *step + 1, {stage::Crash{events[*step].attempt}});
}

Expected<Edit> jump(const Run& run, Aim aim, std::int64_t seconds) {
    const std::size_t place = placeFor(run.trace, aim);
    return splice(run, place, place, {stage::Jump{seconds}, stage::Sweep{}});
}

Expected<Edit> setStore(const Run& run, Aim aim, StoreHealth health) {
    const std::size_t place = aim ? *aim + 1 : playOutStart(run.trace);
    return splice(run, place, place, {stage::Store{health}});
}

} // namespace idemlab::editing
