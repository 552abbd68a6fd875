#pragma once

#include "core/database/database.h"

#include <QTest>

namespace idemlab::testing {

inline constexpr SessionId ann{1};
inline constexpr SessionId bob{2};
inline constexpr SessionId cat{3};

inline constexpr std::size_t claims = 0; // unique by account and key, with a plain index on state
inline constexpr std::size_t notes = 1;  // no index

namespace column {
inline constexpr std::size_t account = 0;
inline constexpr std::size_t key = 1;
inline constexpr std::size_t state = 2;
inline constexpr std::size_t expires = 3;
} // namespace column

inline const Schema& twoTables() {
    static const std::vector<Column> columns{{"account"}, {"key"}, {"state"}, {"expires", ColumnType::Int}};
    static const Schema schema{
        {{"claims", columns, {{{column::account, column::key}, true}, {{column::state}}}, column::expires},
         {"notes", columns}}};
    return schema;
}

inline StoreOperation insertKey(const Value& key, std::size_t table = claims, const Value& expires = {}) {
    return {
        Verb::Insert,
        table,
        {},
        {{column::account, "acme"}, {column::key, key}, {column::state, "new"}, {column::expires, expires}}};
}

inline StoreOperation onKey(Verb verb, const Value& key, std::vector<Cell> set = {},
                            std::size_t table = claims) {
    return {verb, table, {{column::account, "acme"}, {column::key, key}}, std::move(set)};
}

inline StoreOperation finishKey(const Value& key, std::size_t table = claims) {
    return onKey(Verb::Update, key, {{column::state, "done"}}, table);
}

/// A database whose answers are short texts: "waits", an error code, or a count of rows.
struct Bench {
    explicit Bench(DatabaseKind kind) : database(kind, twoTables()) {}

    QString operator()(SessionId session, const StoreOperation& operation) {
        report = {};
        const std::optional<StoreResult> result = database.execute(session, operation, &report);
        if (!result) {
            return "waits";
        }
        failure = result->failure;
        return failure ? QString::fromStdString("error " + failure->code)
                       : QString::number(result->matched + std::ssize(result->rows));
    }

    QString operator()(SessionId session, Verb verb) { return (*this)(session, StoreOperation{verb}); }

    std::string bytes() {
        StateWalker walker;
        database.walk(walker);
        return walker.bytes();
    }

    Database database;
    DatabaseReport report;
    std::optional<StoreFailure> failure;
};

/// Gives a data-driven test one row for each database.
inline void addEveryDatabase() {
    QTest::addColumn<DatabaseKind>("kind");
    for (const DatabaseKind kind : allOf<DatabaseKind>()) {
        QTest::newRow(std::string(nameOf(kind)).c_str()) << kind;
    }
}

} // namespace idemlab::testing
