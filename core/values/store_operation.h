#pragma once

#include "core/values/schema.h"
#include "core/values/state_walker.h"

namespace idemlab {

enum class Verb { Find, FindForUpdate, Insert, InsertOrIgnore, Update, Delete, Begin, Commit, Rollback };

template <>
struct Names<Verb> {
    static constexpr std::string_view noun = "store operation";
    static constexpr std::array<std::string_view, 9> all{
        "find",   "find-for-update", "insert", "insert-or-ignore", "update",
        "delete", "begin",           "commit", "rollback"};
};

[[nodiscard]] constexpr bool writesRows(Verb verb) {
    return verb >= Verb::Insert && verb <= Verb::Delete;
}

struct Cell {
    std::size_t column = 0;
    Value value;

    void walk(StateWalker& walker) { walker(column, value); }
    bool operator==(const Cell&) const = default;
};

/// One call on a design's Store, checked against its schema.
struct StoreOperation {
    Verb verb = Verb::Begin;
    std::size_t table = 0;
    std::vector<Cell> where;  // equalities; null means IS NULL
    std::vector<Cell> values; // the row of an insert, or the SET of an update

    void walk(StateWalker& walker) { walker(verb, table, where, values); }
    bool operator==(const StoreOperation&) const = default;
};

/// Turns a PHP map of column names into cells of the columns' types, in column order.
[[nodiscard]] Expected<std::vector<Cell>> bindCells(const Table& table, const Array& map);

[[nodiscard]] bool matches(const Row& row, const std::vector<Cell>& where);

/// Each kind is one exception class of the handler API; Other is StoreError itself.
enum class StoreFailureKind { UniqueViolation, TransactionConflict, Unavailable, Other };

template <>
struct Names<StoreFailureKind> {
    static constexpr std::string_view noun = "store failure";
    static constexpr std::array<std::string_view, 4> all{"unique-violation", "transaction-conflict",
                                                         "unavailable", "other"};
};

struct StoreFailure {
    StoreFailureKind kind = StoreFailureKind::Other;
    std::string code;    // the database's own, such as 23505 or 1213
    std::string message; // a few words, such as "deadlock"; never a cell's value

    void walk(StateWalker& walker) { walker(kind, code, message); }
    bool operator==(const StoreFailure&) const = default;
};

struct StoreResult {
    std::vector<Row> rows;    // what a find matched, oldest first
    std::int64_t matched = 0; // rows inserted, matched by an update, or deleted
    std::optional<StoreFailure> failure;
    bool hingesOnNumbers = false; // only numbers decided whether an update wrote one of its rows
};

} // namespace idemlab
