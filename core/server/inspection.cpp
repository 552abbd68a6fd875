#include "core/server/inspection.h"

#include "core/export/json/json_trace.h"
#include "core/server/fields.h"

#include <fmt/format.h>

#include <limits>

namespace idemlab::live {
namespace {

constexpr std::int64_t longestPage = 1000;
constexpr std::size_t fullPageBytes = std::size_t{8} << 20;
constexpr std::int64_t anyNumber = std::numeric_limits<std::int64_t>::max();

Array describeLine(const LedgerLine& line) {
    const Effect& effect = line.effect;
    const auto orNull = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
    return {{"number", line.number},
            {"kind", nameOf(effect.operation)},
            {"id", effect.id},
            {"account", effect.account},
            {"key", orNull(line.requestKey.value_or(""))},
            {"amount", effect.amount > 0 ? Value(effect.amount) : Value()},
            {"currency", orNull(effect.currency)},
            {"subject", orNull(effect.subject)},
            {"created", line.created}};
}

/// Newest first. Rows are fetched singly, since a thousand large ones might not fit in memory.
Array pageOfRecords(Engine& engine, std::size_t position, std::int64_t before, std::int64_t limit,
                    bool& more) {
    const Table& table = engine.design->schema.tables[position];
    Array records;
    std::size_t bytes = 0;
    for (auto row = engine.records->newestBefore(position, before); row;
         row = engine.records->newestBefore(position, row->id)) {
        if (std::ssize(records) == limit || bytes >= fullPageBytes) {
            more = true;
            break;
        }
        Array record{{"_idemlab_id", row->id}};
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const Value& cell = row->cells[column];
            bytes += cell.isString() ? cell.asString().size() : 0;
            record.set(table.columns[column].name, cell);
        }
        records.append(std::move(record));
    }
    return records;
}

} // namespace

Expected<std::string> showLedger(Engine& engine, const Value& query) {
    const auto key =
        checkFields(query, {"key", "after", "limit"}).and_then([&] { return textField(query, "key"); });
    const auto after = numberField(query, "after", 0, anyNumber, 0);
    const auto limit = numberField(query, "limit", 0, longestPage, longestPage);
    if (!key || !after || !limit) {
        return fail(!key ? key.error() : (!after ? after.error() : limit.error()));
    }
    Object counts;
    for (const auto& [operation, count] : engine.ledger->counts(*key)) {
        counts.properties.set(nameOf(operation), count);
    }
    std::vector<LedgerLine> lines = engine.ledger->lines(*key, *after, *limit + 1);
    const bool more = std::ssize(lines) > *limit;
    if (more) {
        lines.pop_back();
    }
    Array effects;
    for (const LedgerLine& line : lines) {
        effects.append(describeLine(line));
    }
    return writeJson(Array{{"counts", std::move(counts)},
                           {"effects", std::move(effects)},
                           {"has_more", more},
                           {"without_effect", engine.writesWithoutEffect}});
}

Expected<std::string> showRecords(Engine& engine, const Value& query) {
    const Schema& schema = engine.design->schema;
    const auto only =
        checkFields(query, {"table", "before", "limit"}).and_then([&] { return textField(query, "table"); });
    const auto before = numberField(query, "before", 0, anyNumber, anyNumber);
    const auto limit = numberField(query, "limit", 1, longestPage, 100);
    if (!only || !before || !limit) {
        return fail(!only ? only.error() : (!before ? before.error() : limit.error()));
    }
    if (const auto known = *only ? findTable(schema, **only) : 0; !known) {
        return fail(known.error());
    }
    Object tables;
    bool more = false;
    for (std::size_t position = 0; position < schema.tables.size(); ++position) {
        const Table& table = schema.tables[position];
        if (only->value_or(table.name) == table.name) {
            tables.properties.set(table.name, pageOfRecords(engine, position, *before, *limit, more));
        }
    }
    return writeJson(Array{{"tables", std::move(tables)}, {"has_more", more}});
}

Expected<std::string> showTrace(Engine& engine, const Value& query) {
    const auto after =
        checkFields(query, {"after"}).and_then([&] { return numberField(query, "after", 0, anyNumber, 0); });
    if (!after) {
        return fail(after.error());
    }
    const LiveTrace& trace = engine.trace;
    return fmt::format(R"({{"format":{},"start_time":{},"untraced":{},"last":{},"events":{}}})", traceFormat,
                       trace.startTime(), trace.untraced(), trace.lastStep(),
                       trace.eventsAfter(static_cast<std::size_t>(*after)));
}

} // namespace idemlab::live
