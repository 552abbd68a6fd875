#pragma once

#include "core/database/state.h"
#include "core/values/phrase.h"

namespace idemlab::db {

/// A statement's result, or nothing while it waits.
using Outcome = std::optional<StoreResult>;

/// What the timeline says of a step: see DatabaseReport.
struct Explanation {
    Phrase brief;
    Phrase reason;
};

void explain(DatabaseReport* report, const Explanation& explanation);

/// An error as one database raises it.
struct Refusal {
    StoreFailureKind kind = StoreFailureKind::Other;
    std::string_view code;
    std::string_view message; // a design can read it, so it is never translated
    Phrase reason;
};

[[nodiscard]] StoreResult refuse(DatabaseReport* report, const Refusal& refusal);

/// A row that a statement is about to write.
struct Change {
    RecordId record;
    const Row* before = nullptr;
    std::optional<Row> after;

    [[nodiscard]] bool altersRow() const { return !before || !after || *before != *after; }
};

/// One try at one statement. An engine takes every lock first and writes last, so a statement that waits
/// or fails has no rows to undo, and the next try starts again with the locks that it has won.
struct Execution {
    State& state;
    Transaction& transaction;
    const StoreOperation& operation;
    DatabaseReport* report = nullptr;
    std::vector<Change> changes;

    [[nodiscard]] const Table& table() const { return state.schema->tables[operation.table]; }
    [[nodiscard]] bool inserts() const;
    [[nodiscard]] Access access() const { return planAccess(*state.schema, operation); }
    [[nodiscard]] Access keyIn(IndexId index, const Row& row) const;
    /// What the statement makes of a row that it matched, or of none if it inserts.
    [[nodiscard]] Change changeOf(RecordId record, const Row* before) const;
    /// Adds the row of an insert to `changes`. It keeps its primary key while the statement waits.
    const Change& addRow();
    /// Notes how far a scan has come, since a wait does not make it look at earlier rows again.
    void advanceTo(const Entry& entry) const;
    /// Whether the change gives the record another entry in the index, or takes its entry away.
    [[nodiscard]] bool moves(const Change& change, IndexId index) const;
    /// The other record that has this unique key: committed, written by this transaction, or in `changes`.
    [[nodiscard]] std::optional<RecordId> duplicateOf(const Access& key, RecordId record) const;

    /// A plain SELECT, which sees the snapshot if there is one and never waits.
    [[nodiscard]] StoreResult readSnapshot() const;
    /// Writes `changes`; or, for a locking read, gives their rows.
    [[nodiscard]] StoreResult finish();

    /// False if the statement must wait, for the reason given.
    [[nodiscard]] bool lock(const Entry& entry, Modes wanted, const Explanation& whyWait) const;
    void explain(const Explanation& explanation) const { db::explain(report, explanation); }
    [[nodiscard]] StoreResult refuse(const Refusal& refusal) const { return db::refuse(report, refusal); }
};

} // namespace idemlab::db
