// PostgreSQL: every statement reads a snapshot, only rows that it can see are locked, and any error
// aborts the transaction.

#include "core/database/engine.h"

#include <algorithm>

namespace idemlab::db {
namespace {

constexpr Refusal postgresDuplicate{StoreFailureKind::UniqueViolation, "23505", "duplicate key",
                                    translate("Database", "The unique index already has this key.")};
constexpr Refusal duplicateAborts{
    StoreFailureKind::UniqueViolation, "23505", "duplicate key",
    translate(
        "Database",
        "The unique index already has this key, and in PostgreSQL any error aborts the whole transaction.")};
constexpr Refusal concurrentUpdate{
    StoreFailureKind::TransactionConflict, "40001", "serialization failure",
    translate(
        "Database",
        "Above read committed, PostgreSQL will not lock or write a row that changed after the snapshot.")};
constexpr Refusal invisibleDuplicate{
    StoreFailureKind::TransactionConflict, "40001", "serialization failure",
    translate("Database",
              "Above read committed, PostgreSQL will not ignore a duplicate that the snapshot cannot see.")};
constexpr Refusal dependencyCycle{
    StoreFailureKind::TransactionConflict, "40001", "serialization failure",
    translate("Database", "Concurrent transactions wrote where others had read. That may fit no "
                          "serial order, so PostgreSQL fails one.")};

/// One try at a statement. Each step gives false if the statement stops there, with `outcome_` set unless
/// it waits.
class PostgresStatement {
public:
    explicit PostgresStatement(Execution& run)
        : run_(run), self_(run.transaction), readCommitted_(run.state.kind == DatabaseKind::Postgres),
          graph_(run.state.kind == DatabaseKind::PostgresSerializable ? &run.state.dependencies : nullptr) {}

    Outcome run() {
        takeSnapshot();
        if (run_.inserts() ? insert() : scan()) {
            outcome_ = run_.operation.verb == Verb::Find ? run_.readSnapshot() : run_.finish();
            explainNoMatch();
        }
        if (outcome_ && readCommitted_) {
            run_.state.dropSnapshot(self_);
        }
        return std::move(outcome_);
    }

private:
    void takeSnapshot() {
        if (graph_ && !self_.hasSnapshot) {
            graph_->start(self_.session);
        }
        self_.hasSnapshot = !(readCommitted_ && run_.inserts());
    }

    bool stop(const Refusal& refusal) {
        outcome_ = run_.refuse(refusal);
        return false;
    }

    bool scan() {
        const Access access = run_.access();
        const bool locks = run_.operation.verb != Verb::Find;
        if (!locks && !graph_) {
            return true;
        }
        std::vector<RecordId> missed;
        if (graph_) {
            graph_->scan(self_.session, access);
            missed = graph_->missedRecords(self_.session, access);
        }
        const RecordId readAlready = self_.resumeAt.value_or(Entry{}).record;
        for (const Version* candidate : run_.state.candidates(self_, access, missed)) {
            const Version& committed = *candidate;
            const Row* row = self_.visible(committed);
            const bool inRange = row && access.covers(*row);
            if (graph_ && committed.record > readAlready &&
                !noteRead(access, committed.record, inRange,
                          std::ranges::binary_search(missed, committed.record))) {
                return stop(dependencyCycle);
            }
            if (locks && inRange && matches(*row, run_.operation.where) && !claim(committed)) {
                return false;
            }
        }
        return true;
    }

    bool noteRead(const Access& access, RecordId record, bool seen, bool missed) {
        if (missed && !graph_->miss(self_.session, access, record)) {
            return false;
        }
        return !seen ||
               graph_->read(self_.session, record, !self_.past.find(record) && !self_.writes.find(record));
    }

    /// Locks a row that matched in the snapshot, and prepares its change.
    bool claim(const Version& committed) {
        const bool changed = self_.past.find(committed.record) != nullptr;
        if (changed && !readCommitted_) {
            return stop(concurrentUpdate);
        }
        const Row* row = self_.latest(committed);
        run_.advanceTo({committed.record});
        if (row && committed.row && !run_.lock({committed.record}, mode::exclusiveRow, waitsForRow)) {
            return false;
        }
        // Read committed tests the newest version again, and keeps the lock even if that fails.
        if (!row || (changed && !matches(*row, run_.operation.where))) {
            rechecked_ = true;
            return true;
        }
        run_.changes.push_back(run_.changeOf(committed.record, row));
        return run_.operation.verb == Verb::FindForUpdate || write(run_.changes.back());
    }

    bool insert() {
        const Change& change = run_.addRow();
        return (run_.operation.verb == Verb::Insert || passesOnConflict(change)) && write(change);
    }

    /// ON CONFLICT DO NOTHING looks before it writes anything.
    bool passesOnConflict(const Change& change) {
        for (std::size_t index = 0; index < run_.table().indexes.size(); ++index) {
            const Access key = run_.keyIn(index, *change.after);
            if (!awaitWriters(key)) {
                return false;
            }
            if (const auto duplicate = run_.duplicateOf(key, change.record)) {
                if (self_.past.find(*duplicate)) {
                    return stop(invisibleDuplicate);
                }
                run_.explain(ignoredDuplicate);
                outcome_.emplace();
                return false;
            }
        }
        return true;
    }

    bool write(const Change& change) {
        if (graph_ && !graph_->write(self_.session, change.record, indexedCells(change.before),
                                     indexedCells(change.after ? &*change.after : nullptr))) {
            return stop(dependencyCycle);
        }
        const std::size_t indexes = run_.table().indexes.size();
        bool moved = false;
        for (std::size_t index = 0; index < indexes; ++index) {
            moved = moved || run_.moves(change, index);
            if (change.before) {
                markWritten(change.record, run_.keyIn(index, *change.before));
            }
        }
        // An update that leaves every indexed column alone adds no index entry; any other adds one to each.
        for (std::size_t index = 0; moved && change.after && index < indexes; ++index) {
            if (!addEntry(change.record, run_.keyIn(index, *change.after))) {
                return false;
            }
        }
        return true;
    }

    /// Only these decide which scans meet a row, so states that differ in the others compare equal.
    std::optional<Row> indexedCells(const Row* row) const {
        if (!row) {
            return std::nullopt;
        }
        Row cells(row->size());
        for (const Index& index : run_.table().indexes) {
            for (const std::size_t column : index.columns) {
                cells[column] = (*row)[column];
            }
        }
        return cells;
    }

    bool addEntry(RecordId record, const Access& key) {
        if (!awaitWriters(key)) {
            return false;
        }
        if (graph_ && !graph_->addIndexEntry(self_.session, key.table, *key.index)) {
            return stop(dependencyCycle);
        }
        if (run_.duplicateOf(key, record)) {
            return stop(self_.autocommit ? postgresDuplicate : duplicateAborts);
        }
        markWritten(record, key);
        return true;
    }

    void markWritten(RecordId record, const Access& key) {
        if (key.unique) {
            self_.locks.add({record, key.index, key.prefix}, mode::written);
        }
    }

    bool awaitWriters(const Access& key) {
        for (const Transaction& other : run_.state.transactions) {
            for (const Lock& lock : other.locks) {
                const Entry& entry = lock.entry;
                if (&other != &self_ && entry.record.table == key.table && entry.index == key.index &&
                    entry.key == key.prefix) {
                    return run_.lock(entry, mode::writerEnd, waitsForDuplicate);
                }
            }
        }
        return true;
    }

    void explainNoMatch() const {
        if (!run_.report || !run_.changes.empty() || run_.operation.verb == Verb::Find) {
            return;
        }
        if (rechecked_) {
            run_.explain(
                {translate("Database", "no longer matches"),
                 translate(
                     "Database",
                     "After the wait PostgreSQL tests the row again, and it has been changed or deleted.")});
        } else if (run_.operation.verb == Verb::FindForUpdate) {
            run_.explain(
                {translate("Database", "no row, no lock"),
                 hiddenRowMatches()
                     ? translate("Database",
                                 "PostgreSQL neither locks nor waits for a row that it cannot see yet.")
                     : translate("Database", "PostgreSQL cannot lock a row that does not exist.")});
        }
    }

    bool hiddenRowMatches() const {
        const auto wanted = [&](const Version& version) {
            return version.row && matches(*version.row, run_.operation.where);
        };
        const std::size_t table = run_.operation.table;
        return std::ranges::any_of(
                   self_.past.of(table),
                   [&](const Version& old) { return wanted(*run_.state.records.find(old.record)); }) ||
               std::ranges::any_of(run_.state.transactions, [&](const Transaction& other) {
                   return std::ranges::any_of(other.writes.of(table), wanted);
               });
    }

    Execution& run_;
    Transaction& self_;
    bool readCommitted_;
    Dependencies* graph_; // only when serializable
    bool rechecked_ = false;
    Outcome outcome_;
};

class Postgres final : public Engine {
public:
    Outcome run(Execution& run) const override { return PostgresStatement(run).run(); }

    Aftermath aftermathOf(StoreFailureKind /*failure*/) const override { return Aftermath::Aborted; }

    std::string_view unavailableCode(StoreHealth health) const override {
        return health == StoreHealth::Down ? "08006" : "25006";
    }

    Refusal deadlock() const override {
        return {StoreFailureKind::TransactionConflict, "40P01", "deadlock",
                translate("Database", "Transactions were waiting for each other, so PostgreSQL aborted the "
                                      "one that found it out.")};
    }

    std::optional<Refusal> prepareCommit(State& state, Transaction& transaction) const override {
        if (state.kind == DatabaseKind::PostgresSerializable && transaction.hasSnapshot &&
            !state.dependencies.commit(transaction.session)) {
            return dependencyCycle;
        }
        return std::nullopt;
    }
};

} // namespace

const Engine& postgres() {
    static const Postgres engine;
    return engine;
}

} // namespace idemlab::db
