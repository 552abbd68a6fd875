#include "core/server/inspection.h"

#include "core/export/json/json_trace.h"
#include "core/server/fields.h"

#include <fmt/format.h>

#include <limits>

namespace idemlab::live {
namespace {

constexpr std::int64_t longestPage = 1000;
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

/// Drops the one item that was fetched to learn whether there are more.
template <typename Item>
bool cutToPage(std::vector<Item>& items, std::int64_t limit) {
    const bool more = std::ssize(items) > limit;
    if (more) {
        items.pop_back();
    }
    return more;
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
    const bool more = cutToPage(lines, *limit);
    Array effects;
    for (const LedgerLine& line : lines) {
        effects.append(describeLine(line));
    }
    return writeJson(
        Array{{"counts", std::move(counts)}, {"effects", std::move(effects)}, {"has_more", more}});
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
        if (only->value_or(table.name) != table.name) {
            continue;
        }
        std::vector<StoredRow> rows = engine.records->page(position, *before, *limit + 1);
        more = cutToPage(rows, *limit) || more;
        Array records;
        for (const StoredRow& row : rows) {
            Array record{{"_idemlab_id", row.id}};
            for (std::size_t column = 0; column < table.columns.size(); ++column) {
                record.set(table.columns[column].name, row.cells[column]);
            }
            records.append(std::move(record));
        }
        tables.properties.set(table.name, std::move(records));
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
    const std::size_t end = trace.firstStep() + trace.events().size();
    const std::size_t first = std::clamp(static_cast<std::size_t>(*after), trace.firstStep(), end);
    const std::vector<Event> events(trace.events().end() - static_cast<std::ptrdiff_t>(end - first),
                                    trace.events().end());
    return fmt::format(R"({{"format":{},"start_time":{},"untraced":{},"last":{},"events":{}}})", traceFormat,
                       trace.startTime(), trace.untraced(), end, writeJsonEvents(events, first));
}

} // namespace idemlab::live
