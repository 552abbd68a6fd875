#pragma once

#include "core/trace/trace.h"

// The JSON name of each member of a trace, written once for both reading and writing.
// A member that has its type's default value is left out, unless it is listed with `always`.

namespace idemlab::json_fields {

/// Steps, which JSON counts from 1.
template <typename Held>
struct FromOne {
    Held& held;
};

template <typename T, typename Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

void fields(Is<Response> auto& it, auto& field) {
    field.always("status", it.status);
    field.always("body", it.body);
    field.always("replayed", it.replayed);
}

void fields(Is<RequestSummary> auto& it, auto& field) {
    field.always("account", it.account);
    field.always("method", it.method);
    field.always("path", it.path);
    field("key", it.key);
    field("body", it.body);
    field.always("operation", it.operation);
    field("amount", it.amount);
    field("currency", it.currency);
}

void fields(Is<Variable> auto& it, auto& field) {
    field.always("name", it.name);
    field.always("value", it.value);
}

void fields(Is<StoreFailure> auto& it, auto& field) {
    field.always("kind", it.kind);
    field("code", it.code);
    field("message", it.message);
}

void fields(Is<Statement> auto& it, auto& field) {
    field.always("verb", it.verb);
    field("table", it.table);
    field.always("sql", it.sql);
    field("state", it.state);
    field("brief", it.brief);
    field("reason", it.reason);
    field("failure", it.failure);
    field("waits_for", it.waitsFor);
    field("deadlock_victims", it.deadlockVictims);
}

void fields(Is<RowState> auto& it, auto& field) {
    field.always("table", it.table);
    field.always("id", it.id);
    field("committed", it.committed);
    field("writer", it.writer);
    field("written", it.written);
    field("locked_by", it.lockedBy);
    field("stale_for", it.staleFor);
}

void fields(Is<IntentEffect> auto& it, auto& field) {
    field.always("kind", it.effect.operation);
    field.always("id", it.effect.id);
    field.always("intent", it.intent);
    field.always("account", it.effect.account);
    field("amount", it.effect.amount);
    field("currency", it.effect.currency);
    field("subject", it.effect.subject);
}

void fields(Is<LogLine> auto& it, auto& field) {
    field.always("level", it.level);
    field("line", it.line);
    field.always("text", it.text);
}

void fields(Is<Violation> auto& it, auto& field) {
    field.always("property", it.property);
    field.always("reason", it.reason);
    field("against", FromOne<std::remove_reference_t<decltype((it.against))>>{it.against});
}

void fields(Is<Event> auto& it, auto& field) {
    field.always("kind", it.kind);
    field.always("time", it.time);
    field("client", it.client);
    field("attempt", it.attempt);
    field("process", it.process);
    field("message", it.message);
    field("text", it.text);
    field("count", it.count);
    field("causes", FromOne<std::remove_reference_t<decltype((it.causes))>>{it.causes});
    field("direction", FromOne<std::remove_reference_t<decltype((it.direction))>>{it.direction});
    field("line", it.line);
    field("next_line", it.nextLine);
    field("variables", it.variables);
    field("request", it.request);
    field("provider_key", it.providerKey);
    field("lookup", it.lookup);
    field("response", it.response);
    field("answer", it.answer);
    field("statement", it.statement);
    field("belief", it.belief);
    field("ignored", it.ignored);
    field("rows", it.rows);
    field("effects", it.effects);
    field("logs", it.logs);
    field("violations", it.violations);
}

void fields(Is<Column> auto& it, auto& field) {
    field.always("name", it.name);
    field.always("type", it.type);
}

void fields(Is<Index> auto& it, auto& field) {
    field.always("columns", it.columns);
    field.always("unique", it.unique);
}

void fields(Is<Table> auto& it, auto& field) {
    field.always("name", it.name);
    field.always("columns", it.columns);
    field("indexes", it.indexes);
    field("expires", it.expires);
}

void fields(Is<TraceIntent> auto& it, auto& field) {
    field.always("name", it.name);
    field.always("request", it.request);
}

void fields(Is<TraceClient> auto& it, auto& field) {
    field.always("name", it.name);
    field.always("intent", it.intent);
}

/// All but its events.
void fields(Is<Trace> auto& it, auto& field) {
    field.always("title", it.title);
    field.always("design", it.design);
    field.always("database", it.database);
    field.always("live", it.live);
    field.always("start_time", it.startTime);
    field.always("tables", it.schema.tables);
    field.always("intents", it.intents);
    field.always("clients", it.clients);
    field("initial_rows", it.initialRows);
}

} // namespace idemlab::json_fields
