// The steps of clients, the network and the clock.

#include "core/sim/step.h"

#include <algorithm>

namespace idemlab {
namespace {

bool listsOutcome(const Client& policy, std::string_view outcome) {
    return std::ranges::count(policy.retryOn, outcome) > 0;
}

bool isRetried(const Client& policy, const Response& reply) {
    const std::string status = std::to_string(reply.status);
    const bool listed = listsOutcome(policy, status) || listsOutcome(policy, status.substr(0, 1) + "xx");
    return listed && !(reply.status == 409 && problemCode(reply) == "key-reused");
}

} // namespace

Step::Step(const Cast& cast, World& world, StepRecord* record)
    : cast_(cast), world_(world), commons_(world.commons), record_(record),
      event_(record != nullptr ? record->event : unread_), auditor_(cast, commons_.audit, outcome_.findings) {
}

StepOutcome Step::finish() {
    event_.time = commons_.clock - simulatedStartTime;
    return std::move(outcome_);
}

void Step::describe(EventKind kind, const Attempt& attempt) {
    if (record_ == nullptr) {
        return;
    }
    event_.kind = kind;
    event_.client = cast_.clients[attempt.client].policy.name;
    event_.attempt = attemptName(cast_, attempt);
    event_.process = attempt.process + 1;
    event_.message = attempt.onWire;
    event_.response = attempt.response;
    if (attempt.onWire == Message::Request || attempt.onWire == Message::ProviderCall) {
        event_.request = summarise(*attempt.request);
    }
    if (attempt.call) {
        event_.providerKey = attempt.call->key;
        event_.lookup = attempt.call->isLookup;
    }
    if (attempt.worker) {
        event_.line = event_.nextLine = attempt.worker->line();
    }
}

/// They are costly to write out, so each step does it once, when they are as it leaves them.
void Step::showVariables(const Attempt& attempt) {
    if (record_ != nullptr && attempt.worker) {
        event_.variables = attempt.worker->variables();
    }
}

void Step::remove(const Attempt& attempt) {
    world_.attempts.erase(
        std::ranges::find(world_.attempts, &attempt, [](const Attempt& each) { return &each; }));
}

/// The client has sent or heard something, and so stops waiting for its earlier attempts.
void Step::believe(std::size_t client, Belief belief) {
    for (Attempt& attempt : world_.attempts) {
        attempt.awaited = attempt.awaited && attempt.client != client;
    }
    auditor_.beliefChanged(client, world_.clients[client].belief, belief);
    event_.belief = world_.clients[client].belief = belief;
}

void Step::take(const action::Send& send) {
    believe(send.client, Belief::Unknown);
    ClientState& client = world_.clients[send.client];
    client.wantsToSend = listsOutcome(cast_.clients[send.client].policy, "no-reply");
    ++client.sent;
    world_.attempts.push_back({.client = send.client,
                               .number = client.sent,
                               .request = cast_.requestOf(send.client, client.sent),
                               .session = SessionId{world_.nextSession++},
                               .process = commons_.nextProcess});
    commons_.nextProcess = (commons_.nextProcess + 1) % cast_.processes;
    describe(EventKind::Send, world_.attempts.back());
}

void Step::take(const action::Advance& advance) {
    Attempt& attempt = world_.attempts[advance.attempt];
    describe(EventKind::Arrive, attempt);
    if (!attempt.onWire) {
        meetNeed(attempt);
        return;
    }
    switch (*attempt.onWire) {
    case Message::Request:
        attempt.worker.emplace(cast_.design, attempt.request, static_cast<Host&>(*this));
        event_.line = attempt.worker->line();
        postMessages(attempt);
        break;
    case Message::Reply: deliverReply(attempt); break;
    case Message::ProviderCall: deliverCall(attempt); break;
    case Message::ProviderReply: deliverProviderReply(attempt); break;
    }
}

void Step::deliverReply(Attempt& attempt) {
    event_.ignored = !attempt.awaited;
    if (attempt.awaited) {
        const Response& reply = attempt.response.value();
        const bool retries = !reply.succeeded() && isRetried(cast_.clients[attempt.client].policy, reply);
        world_.clients[attempt.client].wantsToSend = retries;
        const Belief verdict = reply.succeeded() ? Belief::Done : Belief::Failed;
        believe(attempt.client, retries ? Belief::Unknown : verdict);
    }
    remove(attempt);
}

void Step::take(const action::Drop& drop) {
    Attempt& attempt = world_.attempts[drop.attempt];
    describe(EventKind::Drop, attempt);
    if (attempt.worker) {
        resume(attempt, ProviderTimeout{});
    } else {
        remove(attempt);
    }
}

void Step::take(const action::Duplicate& duplicate) {
    describe(EventKind::Duplicate, world_.attempts[duplicate.attempt]);
    showVariables(world_.attempts[duplicate.attempt]);
    Attempt copy = world_.attempts[duplicate.attempt];
    copy.copy = duplicate.copy;
    copy.session = SessionId{world_.nextSession++};
    copy.worker.reset();
    if (copy.onWire == Message::Request) {
        copy.process = commons_.nextProcess;
        commons_.nextProcess = (commons_.nextProcess + 1) % cast_.processes;
    }
    event_.text = attemptName(cast_, copy);
    world_.attempts.push_back(std::move(copy));
}

void Step::take(const action::Crash& crash) {
    Attempt& attempt = world_.attempts[crash.attempt];
    describe(EventKind::Crash, attempt);
    showVariables(attempt);
    event_.nextLine = 0;
    closeConnection(attempt);
    commons_.memories[attempt.process] = Array();
    remove(attempt);
}

void Step::take(const stage::Jump& jump) {
    event_.kind = EventKind::Jump;
    event_.count = jump.seconds;
    commons_.clock += jump.seconds;
}

void Step::take(const stage::Sweep&) {
    event_.kind = EventKind::Sweep;
    for (std::size_t table = 0; world_.blur != nullptr && table < cast_.schema.tables.size(); ++table) {
        const auto column = cast_.schema.tables[table].expires;
        for (const Row& row : column ? commons_.database.committedRows(table) : std::vector<Row>()) {
            if (row[*column].isInt() && world_.blur->mayCross(row[*column].asInt(), commons_.clock)) {
                timeInspected();
            }
        }
    }
    event_.count = commons_.database.sweep(commons_.clock, report());
}

void Step::take(const stage::Store& store) {
    event_.kind = EventKind::StoreHealth;
    event_.text = nameOf(store.health);
    commons_.database.setHealth(store.health, report());
}

} // namespace idemlab
