// The steps on the hop between a worker and the provider.

#include "core/sim/step.h"

namespace idemlab {

void Step::deliverCall(Attempt& attempt) {
    const ProviderCall& call = attempt.call.value();
    showVariables(attempt);
    if (call.isLookup) {
        attempt.onWire = Message::ProviderReply;
        event_.response = attempt.response =
            commons_.provider.lookup(cast_, call.key.value(), commons_.clock);
        return;
    }
    ProviderOutcome outcome = commons_.provider.execute(cast_, cast_.clients[attempt.client].intent,
                                                        *attempt.request, call.key, commons_.clock);
    if (cast_.provider.kind == ProviderKind::SameDatabase && (outcome.effect || attempt.waitsForLock)) {
        executeInSameDatabase(attempt, std::move(outcome));
        return;
    }
    answerCall(attempt, outcome);
    commitOutcome(attempt, outcome);
}

void Step::executeInSameDatabase(Attempt& attempt, ProviderOutcome outcome) {
    // The unique provider key makes a second call with that key wait for the first one's transaction.
    const auto& key = attempt.call->key;
    const bool isKeyed = key && cast_.provider.keys && !cast_.provider.keyLifetime;
    const RequestSummary request = summarise(*attempt.request);
    const StoreOperation insert{.verb = isKeyed ? Verb::InsertOrIgnore : Verb::Insert,
                                .table = cast_.schema.tables.size() - 1,
                                .values = {{0, nameOf(request.operation)},
                                           {1, request.amount},
                                           {2, isKeyed ? Value(*key) : Value()}}};
    auto result = runStatement(attempt, insert);
    if (!result) {
        return;
    }
    if (result->failure) {
        resume(attempt, std::move(*result));
        return;
    }
    for (const ProviderOutcome& own : attempt.uncommitted) {
        if (isKeyed && own.key == key) {
            outcome = {.response = {own.response.status, own.response.body, true}, .intent = own.intent};
        }
    }
    answerCall(attempt, outcome);
    if (commons_.database.transactionState(attempt.session) == TransactionState::Open) {
        attempt.uncommitted.push_back(std::move(outcome));
    } else {
        commitOutcome(attempt, outcome);
    }
}

void Step::answerCall(Attempt& attempt, const ProviderOutcome& outcome) {
    if (outcome.hasNewId) {
        commons_.provider.issueId();
        auditor_.idIssued(outcome.intent);
    }
    if (outcome.isResult) {
        auditor_.providerAnswered(attempt.client, outcome.intent, outcome.response);
    }
    attempt.onWire = Message::ProviderReply;
    event_.response = attempt.response = outcome.response;
}

void Step::commitOutcome(const Attempt& attempt, const ProviderOutcome& outcome) {
    commons_.provider.commit(cast_, *attempt.request, outcome, commons_.clock);
    if (outcome.effect) {
        ++outcome_.effects;
        auditor_.effectHappened(attempt.client, *outcome.effect, commons_.clock);
        event_.effects.push_back({cast_.intents[outcome.intent].name, *outcome.effect});
    }
}

void Step::deliverProviderReply(Attempt& attempt) {
    if (!attempt.worker) {
        event_.ignored = true;
        remove(attempt);
    } else if (attempt.response) {
        // The provider's replay is not the design's: the worker cannot tell it from a first answer.
        resume(attempt, Response{attempt.response->status, attempt.response->body});
    } else {
        resume(attempt, Value());
    }
}

} // namespace idemlab
