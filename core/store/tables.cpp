#include "core/store/tables.h"

#include "core/values/sql.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace idemlab::live {
namespace {

std::string sqlName(std::string_view name) {
    return quotedName(name, SqlDialect::Sqlite);
}

std::vector<StoredRow> withIds(std::vector<Row> rows) {
    std::vector<StoredRow> stored;
    stored.reserve(rows.size());
    for (Row& row : rows) {
        const std::int64_t id = row.back().asInt();
        row.pop_back();
        stored.push_back({id, std::move(row)});
    }
    return stored;
}

void createIndex(Sqlite& connection, const Table& table, const Index& index, std::string_view label) {
    std::vector<std::string> columns;
    columns.reserve(index.columns.size());
    for (const std::size_t column : index.columns) {
        columns.push_back(sqlName(table.columns[column].name));
    }
    connection.execute(fmt::format("CREATE {}INDEX IF NOT EXISTS _idemlab_{}_{} ON {} ({})",
                                   index.unique ? "UNIQUE " : "", label, table.name, sqlName(table.name),
                                   fmt::join(columns, ", ")));
}

std::string expiredRows(const Table& table) {
    const std::string column = sqlName(table.columns[*table.expires].name);
    return fmt::format("FROM {0} WHERE {1} < ? ORDER BY {1} LIMIT ?", sqlName(table.name), column);
}

} // namespace

void Tables::create(Sqlite& connection) const {
    for (const Table& table : schema_.tables) {
        std::string columns;
        for (const Column& column : table.columns) {
            columns += sqlName(column.name) + (column.type == ColumnType::Int ? " INTEGER, " : " TEXT, ");
        }
        connection.execute(fmt::format("CREATE TABLE IF NOT EXISTS {} ({}_idemlab_id INTEGER PRIMARY KEY)",
                                       sqlName(table.name), columns));
        for (const Index& index : table.indexes) {
            createIndex(connection, table, index, index.unique ? "unique" : "index");
        }
        if (table.expires) {
            createIndex(connection, table, {.columns = {*table.expires}}, "expires");
        }
    }
}

StoreOutcome Tables::run(Sqlite& connection, const StoreOperation& operation, bool reportChanges) const {
    StoreOutcome outcome;
    if (!writesRows(operation.verb)) {
        for (StoredRow& row : matching(connection, operation, 1)) {
            outcome.result.rows.push_back(std::move(row.cells));
        }
        return outcome;
    }
    std::vector<StoredRow> before;
    if (reportChanges && (operation.verb == Verb::Update || operation.verb == Verb::Delete)) {
        before = matching(connection, operation, maxReportedChanges);
    }
    const BoundSql sql = boundSql(schema_, operation, SqlDialect::Sqlite);
    outcome.result.matched = connection.execute(sql.text, sql.parameters);
    if (reportChanges && outcome.result.matched > 0) {
        outcome.changes = changesOf(connection, operation, std::move(before));
    }
    return outcome;
}

std::vector<StoredRow> Tables::matching(Sqlite& connection, const StoreOperation& operation,
                                        int limit) const {
    BoundSql sql =
        operation.verb == Verb::Find
            ? boundSql(schema_, operation, SqlDialect::Sqlite)
            : boundSql(schema_, {Verb::Find, operation.table, operation.where}, SqlDialect::Sqlite);
    sql.text.append(" ORDER BY _idemlab_id LIMIT ").append(std::to_string(limit));
    return withIds(connection.select(sql.text, sql.parameters));
}

std::vector<RowChange> Tables::changesOf(Sqlite& connection, const StoreOperation& operation,
                                         std::vector<StoredRow> before) const {
    std::vector<RowChange> changes;
    if (before.empty()) {
        StoredRow newest =
            newestBefore(connection, operation.table, std::numeric_limits<std::int64_t>::max()).value();
        changes.push_back({operation.table, newest.id, std::nullopt, std::move(newest.cells)});
    }
    for (StoredRow& row : before) {
        std::optional<Row> after;
        if (operation.verb == Verb::Update) {
            after = row.cells;
            for (const Cell& cell : operation.values) {
                (*after)[cell.column] = cell.value;
            }
        }
        changes.push_back({operation.table, row.id, std::move(row.cells), std::move(after)});
    }
    return changes;
}

std::optional<StoredRow> Tables::newestBefore(Sqlite& connection, std::size_t table, std::int64_t id) const {
    std::vector<StoredRow> rows = withIds(connection.select(
        fmt::format("SELECT * FROM {} WHERE _idemlab_id < ? ORDER BY _idemlab_id DESC LIMIT 1",
                    sqlName(schema_.tables[table].name)),
        {id}));
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

bool Tables::anyExpired(Sqlite& connection, std::int64_t now) const {
    return std::ranges::any_of(schema_.tables, [&](const Table& table) {
        return table.expires && !connection.select("SELECT 1 " + expiredRows(table), {now, 1}).empty();
    });
}

StoreOutcome Tables::sweep(Sqlite& connection, std::int64_t now, std::int64_t limit) const {
    StoreOutcome outcome;
    for (std::size_t position = 0; position < schema_.tables.size(); ++position) {
        const Table& table = schema_.tables[position];
        if (!table.expires) {
            continue;
        }
        const std::string ids = "SELECT _idemlab_id " + expiredRows(table);
        for (const Row& id :
             connection.select(ids, {now, std::min<std::int64_t>(limit, maxReportedChanges)})) {
            outcome.changes.push_back({position, id.front().asInt()});
        }
        outcome.result.matched += connection.execute(
            fmt::format("DELETE FROM {} WHERE _idemlab_id IN ({})", sqlName(table.name), ids), {now, limit});
    }
    return outcome;
}

} // namespace idemlab::live
