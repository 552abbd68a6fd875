#include "core/sim/director.h"

#include "core/trace/terms.h"

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

Phrase answersBefore(Point point) {
    return point == Point::FirstWrite ? translate("Note", "%1 answers without writing anything.")
                                      : translate("Note", "%1 answers without calling the provider.");
}

Point pointOf(Message message) {
    if (message == Message::Reply) {
        return Point::BeforeReply;
    }
    return message == Message::ProviderCall ? Point::BeforeEffect : Point::AfterEffect;
}

} // namespace

bool isAt(const Attempt& attempt, Point point) {
    const bool executes = attempt.call && !attempt.call->isLookup;
    switch (point) {
    case Point::FirstWrite: {
        const Need* const need = attempt.worker ? &attempt.worker->need() : nullptr;
        const auto* const operation = std::get_if<StoreOperation>(need);
        return isAt(attempt, Point::BeforeEffect) || std::get_if<MemorySet>(need) != nullptr ||
               (operation != nullptr && writesRows(operation->verb));
    }
    case Point::BeforeEffect: return executes && attempt.onWire == Message::ProviderCall;
    case Point::AfterEffect: return executes && attempt.onWire == Message::ProviderReply;
    case Point::BeforeReply: return attempt.onWire == Message::Reply;
    case Point::End: break;
    }
    return false;
}

std::optional<std::size_t> Director::find(const std::string& attempt) const {
    // Sessions are numbered as attempts open, so the oldest come first in both.
    const auto session = recorder_.sessionOf(attempt);
    const auto found = std::ranges::lower_bound(
        world_.attempts, session, {}, [](const Attempt& each) { return std::optional(each.session); });
    if (found == world_.attempts.end() || found->session != session) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - world_.attempts.begin());
}

std::optional<std::size_t> Director::findOrNote(const std::string& attempt) {
    const auto position = find(attempt);
    if (!position) {
        recorder_.note(translate("Note", "%1 is not under way, so this direction does nothing.").arg(attempt),
                       attempt);
    }
    return position;
}

void Director::take(const std::string& attempt, const Action& action) {
    recorder_.take(action);
    if (const auto position = find(attempt)) {
        for (const Point point : allOf<Point>()) {
            if (isAt(world_.attempts[*position], point)) {
                reached_.emplace(attempt, point);
            }
        }
    }
}

bool Director::advance(const std::string& attempt, std::size_t position) {
    const Attempt& state = world_.attempts[position];
    if (!isEnabled(cast_, world_, action::Advance{position})) {
        const auto holders = recorder_.namesOf(world_.commons.database.blockers(state.session));
        recorder_.note(
            translate("Note", "%1 cannot go on while it waits for %2.").arg(attempt, joinedWithAnd(holders)),
            attempt);
        return false;
    }
    if (state.onWire && !(state.call && state.call->isLookup)) {
        delivered_.emplace(attempt, *state.onWire);
    }
    take(attempt, action::Advance{position});
    return true;
}

/// Whether the worker, left alone, would use up its steps before the point.
bool Director::pollsInVain(std::size_t position, Point point) const {
    World trial = world_;
    const Attempt& attempt = trial.attempts[position];
    const action::Advance advance{position};
    while (attempt.worker && !isAt(attempt, point) && isEnabled(cast_, trial, advance)) {
        if (attempt.worker->steps() == maxWorkerSteps - 1) {
            return true;
        }
        apply(cast_, trial, advance);
    }
    return false;
}

bool Director::advanceTo(const std::string& attempt, Point point) {
    bool othersCouldHelp = world_.attempts.size() > 1;
    for (auto position = find(attempt); position; position = find(attempt)) {
        const Attempt& state = world_.attempts[*position];
        if (isAt(state, point)) {
            return true;
        }
        if (point != Point::End && state.onWire == Message::Reply) {
            recorder_.note(answersBefore(point).arg(attempt), attempt);
            return false;
        }
        const bool sleeps = state.worker && std::holds_alternative<Sleep>(state.worker->need());
        if (sleeps && std::exchange(othersCouldHelp, false) && pollsInVain(*position, point)) {
            recorder_.note(translate("Note", "%1 would poll until another attempt moves.").arg(attempt),
                           attempt);
            return false;
        }
        if (!advance(attempt, *position)) {
            return false;
        }
    }
    return false;
}

std::optional<std::size_t> Director::bringToWire(const std::string& attempt, Message message) {
    auto position = findOrNote(attempt);
    if (position && world_.attempts[*position].onWire != message) {
        if (message == Message::Request || delivered_.contains({attempt, message})) {
            recorder_.note(translate("Note", "%1's %2 has already arrived.").arg(attempt, termFor(message)),
                           attempt);
            return std::nullopt;
        }
        position = advanceTo(attempt, pointOf(message)) ? find(attempt) : std::nullopt;
    }
    if (position && !isEnabled(cast_, world_, action::Drop{*position})) {
        recorder_.note(
            translate("Note", "The effect is a row in the same database, so no network lies between."),
            attempt);
        return std::nullopt;
    }
    return position;
}

void Director::follow(const stage::Send& send) {
    recorder_.take(action::Send{cast_.findClient(send.client).value()});
}

void Director::follow(const stage::Run& run) {
    if (!reached_.contains({run.attempt, run.to})) {
        advanceTo(run.attempt, run.to);
    }
}

void Director::follow(const stage::Step& step) {
    if (const auto position = findOrNote(step.attempt)) {
        advance(step.attempt, *position);
    }
}

void Director::follow(const stage::Drop& drop) {
    if (const auto position = bringToWire(drop.attempt, drop.message)) {
        take(drop.attempt, action::Drop{*position});
    }
}

void Director::follow(const stage::Duplicate& duplicate) {
    if (const auto position = bringToWire(duplicate.attempt, duplicate.message)) {
        const Attempt& original = world_.attempts[*position];
        recorder_.take(action::Duplicate{*position, ++copiesMade_[{original.client, original.number}]});
    }
}

void Director::follow(const stage::Crash& crash) {
    const auto position = findOrNote(crash.attempt);
    if (!position) {
        return;
    }
    if (world_.attempts[*position].onWire == Message::Request) {
        advance(crash.attempt, *position);
    }
    if (isEnabled(cast_, world_, action::Crash{*position})) {
        recorder_.take(action::Crash{*position});
    } else {
        recorder_.note(translate("Note", "%1 is only a copy of a message, so it has no worker to crash.")
                           .arg(crash.attempt),
                       crash.attempt);
    }
}

} // namespace idemlab
