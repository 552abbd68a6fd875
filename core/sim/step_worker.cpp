// The steps of a worker: its store, its memory, and the code that runs after each.

#include "core/design/semantics/context.h"
#include "core/sim/step.h"
#include "core/trace/store_events.h"
#include "core/values/json.h"
#include "core/values/overloaded.h"
#include "core/values/token.h"

#include <algorithm>

namespace idemlab {
namespace {

constexpr std::size_t longestLogLine = 2000;
constexpr std::size_t mostLogLinesPerStep = 100;

void addLog(Event& event, LogLevel level, int line, std::string_view text) {
    if (event.logs.size() < mostLogLinesPerStep || level == LogLevel::Error) {
        event.logs.push_back({level, line, shortened(text, longestLogLine)});
    }
}

} // namespace

std::int64_t Step::now() {
    outcome_.readClock = true;
    return world_.blur != nullptr ? world_.blur->reading(commons_.clock) : commons_.clock;
}

std::string Step::token() {
    return tokenText(world_.nextToken++);
}

void Step::timeInspected() {
    if (world_.blur != nullptr) {
        world_.blur->spoil();
    }
}

bool Step::isEarlier(std::int64_t left, std::int64_t right) {
    return world_.blur != nullptr ? world_.blur->isEarlier(left, right) : Host::isEarlier(left, right);
}

std::int64_t Step::timeSince(std::int64_t end, std::int64_t start) {
    return world_.blur != nullptr ? world_.blur->since(end, start) : Host::timeSince(end, start);
}

void Step::log(int line, const std::string& message, const Value& context) {
    const bool hasContext = !context.isNull() && !(context.isArray() && context.asArray().empty());
    const std::string text = hasContext ? message + " " + writeJson(context) : message;
    auditor_.logged(text);
    addLog(event_, LogLevel::Info, line, text);
}

void Step::warn(int line, const std::string& message) {
    addLog(event_, LogLevel::Warning, line, message);
}

void Step::meetNeed(Attempt& attempt) {
    Need need = attempt.worker->need();
    std::visit(Overloaded{
                   [&](StoreOperation& operation) {
                       unmarkTimesIn(operation);
                       if (auto result = runStatement(attempt, operation)) {
                           resume(attempt, std::move(*result));
                       } else {
                           showVariables(attempt);
                       }
                   },
                   [&](const MemoryGet& get) { useMemory(attempt, get.name, nullptr); },
                   [&](const MemorySet& set) { useMemory(attempt, set.name, &set.value); },
                   [&](const Sleep& sleep) { sleepFor(attempt, sleep.seconds); },
                   [](const auto&) {}, // postMessages() has put every other need on the wire
               },
               need);
}

void Step::unmarkTimesIn(StoreOperation& operation) const {
    for (Cell& cell : operation.values) {
        if (world_.blur != nullptr && php::mayBeTime(cell.value)) {
            cell.value = world_.blur->stored(cell.value.asInt());
        }
    }
}

void Step::sleepFor(Attempt& attempt, std::int64_t seconds) {
    event_.kind = EventKind::Sleep;
    event_.count = seconds;
    commons_.clock += world_.blur != nullptr ? world_.blur->sleep(seconds) : seconds;
    outcome_.slept = true;
    resume(attempt, Value());
}

void Step::useMemory(Attempt& attempt, const std::string& name, const Value* newValue) {
    Value& memory = commons_.memories[attempt.process];
    event_.kind = EventKind::Memory;
    if (newValue != nullptr) {
        event_.text = memorySetText;
        memory.mutableArray().set(name, *newValue);
        resume(attempt, Value());
        return;
    }
    const Value* const found = memory.asArray().find(name);
    event_.text = found != nullptr ? memoryHitText : memoryMissText;
    resume(attempt, found != nullptr ? *found : Value());
}

std::optional<StoreResult> Step::runStatement(Attempt& attempt, const StoreOperation& operation) {
    Database& database = commons_.database;
    const bool wasOpen = database.transactionState(attempt.session) == TransactionState::Open;
    auto result = database.execute(attempt.session, operation, report());
    attempt.waitsForLock = !result;
    if (result && result->hingesOnNumbers &&
        std::ranges::any_of(operation.values, php::mayBeTime, &Cell::value)) {
        timeInspected();
    }
    if (record_ != nullptr) {
        event_.kind = result ? EventKind::Statement : EventKind::Wait;
        event_.statement = statementFor(cast_.schema, operation, dialectOf(cast_.database));
        event_.statement->failure = result ? result->failure : std::nullopt;
        record_->operation = operation;
        record_->blockers = database.blockers(attempt.session);
    }
    if (result && operation.verb == Verb::Commit && wasOpen && !result->failure) {
        for (const ProviderOutcome& outcome : attempt.uncommitted) {
            commitOutcome(attempt, outcome);
        }
    }
    if (database.transactionState(attempt.session) != TransactionState::Open) {
        attempt.uncommitted.clear();
    }
    return result;
}

void Step::resume(Attempt& attempt, Supplied supplied) {
    attempt.worker->resume(std::move(supplied), *this);
    postMessages(attempt);
}

/// Puts on the wire whatever the worker now wants to send.
void Step::postMessages(Attempt& attempt) {
    const Worker& worker = attempt.worker.value();
    event_.nextLine = worker.line();
    showVariables(attempt);
    attempt.response.reset();
    attempt.call.reset();
    if (const auto* const execute = std::get_if<ProviderExecute>(&worker.need())) {
        attempt.call = ProviderCall{execute->key, false};
    } else if (const auto* const lookup = std::get_if<ProviderLookup>(&worker.need())) {
        attempt.call = ProviderCall{lookup->key, true};
    }
    attempt.onWire = attempt.call ? std::optional(Message::ProviderCall) : std::nullopt;

    if (const auto* const answer = std::get_if<Answer>(&worker.need())) {
        if (answer->failure) {
            addLog(event_, LogLevel::Error, answer->failure->line, answer->failure->message);
        }
        attempt.onWire = Message::Reply;
        event_.answer = attempt.response = answer->response;
        event_.nextLine = 0;
        auditor_.answerSent(attempt.client, answer->response);
        closeConnection(attempt);
    }
}

void Step::closeConnection(Attempt& attempt) {
    DatabaseReport rollback;
    commons_.database.disconnect(attempt.session, record_ != nullptr ? &rollback : nullptr);
    if (record_ != nullptr) {
        std::ranges::move(rollback.rows, std::back_inserter(record_->database.rows));
    }
    attempt.worker.reset();
    attempt.uncommitted.clear();
}

} // namespace idemlab
