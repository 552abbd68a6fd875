#include "core/server/attempt_trace.h"

#include "core/payments/api/stripe.h"
#include "core/trace/store_events.h"

#include <algorithm>

namespace idemlab::live {
namespace {

constexpr std::size_t maxTracedCharacters = 2000;
constexpr std::size_t maxLogLinesInStep = 20;

std::string briefOf(Verb verb, const StoreResult& result, bool inTransaction) {
    if (result.failure) {
        return result.failure->message;
    }
    if (verb >= Verb::Begin) {
        return verb == Verb::Begin ? "" : (verb == Verb::Commit ? "committed" : "rolled back");
    }
    const std::int64_t rows = writesRows(verb) ? result.matched : std::ssize(result.rows);
    if (rows == 0) {
        return verb == Verb::InsertOrIgnore ? "duplicate, ignored" : "no row";
    }
    return counted(rows, "row") + (inTransaction && writesRows(verb) ? ", uncommitted" : "");
}

} // namespace

AttemptTrace::AttemptTrace(LiveTrace& trace, const Schema& schema, const Request& request,
                           const CardAliases& cards)
    : trace_(trace), schema_(schema), cards_(cards), names_(trace.name(request)),
      request_(summarise(request)) {
    if (const auto route = findStripeRoute(request.method, request.path);
        route && isStripePath(request.path)) {
        request_.operation = route->operation;
    }
    request_.path = shown(request.path);
    request_.body = shown(request.rawBody);
    request_.currency = shown(request_.currency);
    request_.key = request.key ? std::optional(shown(*request.key)) : std::nullopt;
    Event send = step(EventKind::Send, Message::Request);
    send.request = request_;
    send.belief = Belief::Unknown;
    add(std::move(send));
}

void AttemptTrace::requestDropped() {
    Event drop = step(EventKind::Drop, Message::Request);
    drop.request = request_;
    add(std::move(drop));
}

void AttemptTrace::requestArrived() {
    open_ = step(EventKind::Arrive, Message::Request);
    open_->request = request_;
}

void AttemptTrace::waits(const StoreOperation& operation) {
    Event wait = step(EventKind::Wait);
    wait.statement = describe(operation);
    wait.statement->brief = "waits for the writer";
    add(std::move(wait));
}

void AttemptTrace::stored(const StoreOperation& operation, const StoreOutcome& outcome) {
    open_ = step(EventKind::Statement);
    open_->statement = describe(operation);
    open_->statement->brief = briefOf(operation.verb, outcome.result, uncommitted_.has_value());
    open_->statement->failure = outcome.result.failure;
    for (const RowChange& each : outcome.changes) {
        change(*open_, each);
    }
    if (operation.verb == Verb::Begin && !outcome.result.failure) {
        uncommitted_.emplace();
    } else if (operation.verb > Verb::Begin) {
        endTransaction(*open_, operation.verb == Verb::Commit && !outcome.result.failure);
    }
}

void AttemptTrace::usedMemory(const std::string& call) {
    open_ = step(EventKind::Memory);
    open_->text = call;
}

void AttemptTrace::sleeps(std::int64_t seconds) {
    open_ = step(EventKind::Sleep);
    open_->count = seconds;
}

void AttemptTrace::providerCalled(const std::optional<std::string>& key, bool lookup,
                                  const std::optional<Response>& response,
                                  const std::optional<Effect>& effect) {
    providerCall_ = step(EventKind::Arrive, Message::ProviderCall);
    providerCall_.request = request_;
    providerCall_.providerKey = key ? std::optional(shown(*key)) : std::nullopt;
    providerCall_.lookup = lookup;
    providerCall_.response = response ? std::optional(shown(*response)) : std::nullopt;
    if (effect) {
        providerCall_.effects.push_back({names_.client, *effect});
        providerCall_.effects.back().effect.subject = shown(effect->subject);
    }
    add(providerCall_);
}

void AttemptTrace::providerReplied(bool lost) {
    open_ = step(lost ? EventKind::Drop : EventKind::Arrive, Message::ProviderReply);
    open_->providerKey = providerCall_.providerKey;
    open_->lookup = providerCall_.lookup;
    open_->response = providerCall_.response;
}

void AttemptTrace::note(std::string text) {
    Event event = step(EventKind::Note);
    event.text = names_.attempt + " " + std::move(text);
    add(std::move(event));
}

void AttemptTrace::crashed(std::optional<Message> lost) {
    Event crash = step(EventKind::Crash, lost);
    crash.nextLine = 0;
    endTransaction(crash, false);
    add(std::move(crash));
}

void AttemptTrace::replied(const Response& response, bool lost) {
    Event reply = step(lost ? EventKind::Drop : EventKind::Arrive, Message::Reply);
    reply.line = 0;
    reply.nextLine = 0;
    reply.response = shown(response);
    if (!lost) {
        // What a client with the usual retry policy would believe.
        const bool retries =
            response.status >= 500 || (response.status == 409 && problemCode(response) != "key-reused");
        reply.belief = response.succeeded() ? Belief::Done : (retries ? Belief::Unknown : Belief::Failed);
    }
    add(std::move(reply));
}

void AttemptTrace::log(LogLevel level, int line, const std::string& text) {
    if (open_->logs.size() < maxLogLinesInStep || level == LogLevel::Error) {
        open_->logs.push_back({level, line, shown(text)});
    }
}

void AttemptTrace::settle(const Worker& worker) {
    line_ = worker.line();
    if (const auto* answer = std::get_if<Answer>(&worker.need())) {
        open_->answer = shown(answer->response);
        open_->nextLine = 0;
        if (answer->failure) {
            log(LogLevel::Error, answer->failure->line, answer->failure->message);
        }
        endTransaction(*open_, false);
    } else {
        open_->nextLine = line_;
        open_->variables = worker.variables();
        for (Variable& variable : open_->variables) {
            variable.value = shown(variable.value);
        }
    }
    add(*std::exchange(open_, std::nullopt));
}

Event AttemptTrace::step(EventKind kind, std::optional<Message> message) const {
    Event event{
        .kind = kind, .client = names_.client, .attempt = names_.attempt, .process = 1, .message = message};
    event.line = line_;
    event.nextLine = line_;
    if (lastStep_) {
        event.causes.push_back(*lastStep_);
    }
    return event;
}

Statement AttemptTrace::describe(const StoreOperation& operation) const {
    Statement statement = statementFor(schema_, operation, SqlDialect::Sqlite);
    statement.sql = shown(statement.sql);
    return statement;
}

std::string AttemptTrace::shown(const std::string& text) const {
    return cards_.mask(text.size() > maxTracedCharacters ? shortened(text, maxTracedCharacters) : text);
}

Response AttemptTrace::shown(const Response& response) const {
    return {response.status, shown(response.body), response.replayed};
}

std::optional<Row> AttemptTrace::shown(std::optional<Row> row) const {
    for (std::size_t i = 0; row && i < row->size(); ++i) {
        if (Value& cell = (*row)[i]; cell.isString()) {
            cell = shown(cell.asString());
        }
    }
    return row;
}

void AttemptTrace::change(Event& event, const RowChange& change) {
    if (!uncommitted_) {
        event.rows.push_back({change.table, change.id, shown(change.after)});
        return;
    }
    auto known = std::ranges::find_if(
        *uncommitted_, [&](const RowState& row) { return row.table == change.table && row.id == change.id; });
    if (known == uncommitted_->end()) {
        known = uncommitted_->insert(known, {change.table, change.id, shown(change.before), names_.attempt});
    }
    known->written = shown(change.after);
    event.rows.push_back(*known);
}

void AttemptTrace::endTransaction(Event& event, bool committed) {
    for (RowState& row : std::exchange(uncommitted_, std::nullopt).value_or(std::vector<RowState>())) {
        event.rows.push_back({row.table, row.id, std::move(committed ? row.written : row.committed)});
    }
}

void AttemptTrace::add(Event event) {
    lastStep_ = trace_.append(std::move(event));
}

} // namespace idemlab::live
