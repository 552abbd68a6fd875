// SQLite in WAL mode: readers keep a snapshot, and one transaction at a time may write.

#include "core/database/engine.h"
#include "core/database/waiting.h"

#include <algorithm>

namespace idemlab::db {
namespace {

constexpr Refusal busy{
    StoreFailureKind::TransactionConflict, "5", "database is busy",
    translate("Database",
              "SQLite has one writer at a time, and a transaction that has read cannot wait its turn.")};
constexpr Refusal busySnapshot{
    StoreFailureKind::TransactionConflict, "517", "snapshot is out of date",
    translate("Database",
              "SQLite lets a transaction write only if nothing was committed since it first read.")};
constexpr Refusal sqliteDuplicate{
    StoreFailureKind::UniqueViolation, "2067", "duplicate key",
    translate("Database", "The unique index already has this key. Only the statement fails.")};

class Sqlite final : public Engine {
public:
    Outcome run(Execution& run) const override {
        Transaction& self = run.transaction;
        if (!writesRows(run.operation.verb)) {
            self.hasSnapshot = self.hasSnapshot || !isWriter(self);
            return read(run);
        }
        if (self.hasSnapshot && (hasWriter(run.state) || self.outdated)) {
            return run.refuse(hasWriter(run.state) ? busy : busySnapshot);
        }
        if (!reserveWriting(run.state, self)) {
            run.explain(
                {translate("Database", "waits for the writer"),
                 translate("Database", "SQLite has one writer at a time, whichever rows they touch.")});
            return std::nullopt;
        }
        return write(run);
    }

    Aftermath aftermathOf(StoreFailureKind /*failure*/) const override { return Aftermath::GoesOn; }

    std::string_view unavailableCode(StoreHealth health) const override {
        return health == StoreHealth::Down ? "14" : "8";
    }

    bool reserveWriting(State& state, Transaction& transaction) const override {
        // Waiters poll, so they form no queue: whoever asks first after a commit wins.
        if (!acquire(state, transaction, wholeFile(), mode::writerEnd)) {
            return false;
        }
        transaction.locks.add(wholeFile(), mode::written);
        transaction.hasSnapshot = false; // nobody else can commit now
        return true;
    }

    std::optional<Refusal> prepareCommit(State& state, Transaction& transaction) const override {
        if (transaction.changes > 0) {
            outdateSnapshots(state);
        }
        return std::nullopt;
    }

    bool prepareSweep(State& state) const override {
        if (hasWriter(state)) {
            return false;
        }
        outdateSnapshots(state);
        return true;
    }

private:
    static Entry wholeFile() { return {{0, endOfTable}}; }
    static bool isWriter(const Transaction& transaction) { return transaction.locks.on(wholeFile()) != 0; }
    static bool hasWriter(const State& state) { return std::ranges::any_of(state.transactions, isWriter); }

    static void outdateSnapshots(State& state) {
        for (Transaction& reader : state.transactions) {
            reader.outdated = reader.hasSnapshot;
        }
    }

    static StoreResult read(const Execution& run) {
        StoreResult result = run.readSnapshot();
        if (run.report && run.operation.verb == Verb::FindForUpdate && !isWriter(run.transaction)) {
            run.report->brief = translate("Database", "%1, no lock").arg(run.report->brief);
            run.report->reason = translate("Database", "SQLite has no FOR UPDATE, so this is a plain read.");
        }
        return result;
    }

    static StoreResult write(Execution& run) {
        if (run.inserts()) {
            run.addRow();
        } else {
            for (const Version* committed : run.state.candidates(run.transaction, run.access())) {
                const Row* row = run.transaction.latest(*committed);
                if (row && matches(*row, run.operation.where)) {
                    run.changes.push_back(run.changeOf(committed->record, row));
                }
            }
        }
        if (std::ranges::any_of(run.changes, [&](const Change& change) { return duplicates(run, change); })) {
            if (run.operation.verb != Verb::InsertOrIgnore) {
                return run.refuse(sqliteDuplicate);
            }
            run.transaction.changes = 1; // the AUTOINCREMENT counter moves even so
            run.explain(ignoredDuplicate);
            return {};
        }
        if (std::ranges::any_of(run.changes, &Change::altersRow)) {
            run.transaction.changes = 1;
        }
        return run.finish();
    }

    static bool duplicates(const Execution& run, const Change& change) {
        for (std::size_t index = 0; change.after && index < run.table().indexes.size(); ++index) {
            if (run.moves(change, index) && run.duplicateOf(run.keyIn(index, *change.after), change.record)) {
                return true;
            }
        }
        return false;
    }
};

} // namespace

const Engine& sqlite() {
    static const Sqlite engine;
    return engine;
}

} // namespace idemlab::db
