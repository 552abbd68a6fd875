// MariaDB's InnoDB: plain reads see a snapshot, but locking reads and writes see the newest rows, and lock
// the index entries that they pass. At repeatable read they lock the gaps between those too.

#include "core/database/engine.h"
#include "core/database/index_entries.h"
#include "core/database/waiting.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace idemlab::db {
namespace {

constexpr Refusal innoDbDuplicate{StoreFailureKind::UniqueViolation, "1062", "duplicate key",
                                  translate("Database", "The unique index already has this key.")};
constexpr Refusal duplicateKeepsLock{
    StoreFailureKind::UniqueViolation, "1062", "duplicate key",
    translate("Database", "The unique index already has this key. The transaction goes on, and keeps a "
                          "shared lock on that row.")};
constexpr Explanation ignoredKeepsLock{
    translate("Database", "duplicate, ignored"),
    translate("Database",
              "Nothing is inserted, but InnoDB keeps a shared lock on the row that has this key.")};
constexpr Explanation waitsForEntry{
    translate("Database", "waits for the row"),
    translate("Database",
              "InnoDB locks each row that it passes, so it waits even for one not yet committed.")};
constexpr Explanation waitsInTableScan{
    translate("Database", "waits for a row"),
    translate("Database", "With no index to use, InnoDB locks every row that it passes, matching or not.")};
constexpr Explanation waitsForSharedLock{
    translate("Database", "waits on the unique index"),
    translate("Database",
              "To check for a duplicate InnoDB needs a shared lock, and another transaction is in its way.")};
constexpr Explanation waitsForGap{
    translate("Database", "waits for the gap"),
    translate(
        "Database",
        "Another transaction has locked the gap where this row belongs, so nobody else may insert there.")};

/// The gap lock that is left of these locks when their entry appears or disappears.
Modes gapsFrom(Modes held) {
    return (held & mode::anyShared ? mode::sharedGap : 0) |
           (held & (mode::exclusiveRow | mode::exclusiveGap | mode::exclusiveNextKey) ? mode::exclusiveGap
                                                                                      : 0);
}

/// Undoing an insert joins two gaps. Whoever held or wanted the entry gets the whole gap instead.
void removeEntry(State& state, const Entry& entry) {
    const Modes inheritable = state.kind == DatabaseKind::MariaDb ? mode::anyGap : mode::sharedGap;
    std::optional<Entry> heir;
    for (Transaction& other : state.transactions) {
        Modes held = other.locks.remove(entry);
        std::erase_if(state.queue, [&](const Wait& wait) {
            const bool ends = wait.session == other.session && wait.wanted.entry == entry;
            held |= ends ? wait.wanted.modes : 0;
            return ends;
        });
        if (const Modes gaps = gapsFrom(held) & inheritable) {
            heir = heir ? heir : entryAfter(state, entry);
            other.locks.add(*heir, gaps);
            state.maybeStuck.push_back(other.session);
        }
    }
}

/// One try at a statement. Each step gives false if the statement stops there, with `outcome_` set unless
/// it waits.
class InnoDbStatement {
public:
    explicit InnoDbStatement(Execution& run)
        : run_(run), self_(run.transaction), locksGaps_(run.state.kind == DatabaseKind::MariaDb) {}

    Outcome run() {
        if (run_.operation.verb == Verb::Find) {
            return read();
        }
        const bool done = run_.inserts() ? insert() : scan();
        const std::size_t altered =
            writesRows(run_.operation.verb) ? std::ranges::count_if(run_.changes, &Change::altersRow) : 0;
        const bool inTable = !run_.inserts() || self_.locks.on(self_.resumeAt->record);
        self_.changesSoFar = !done && !outcome_ && inTable ? altered : 0;
        if (done) {
            self_.changes += altered;
            outcome_ = run_.finish();
            explainGapLock();
        }
        return std::move(outcome_);
    }

private:
    StoreResult read() {
        self_.hasSnapshot = locksGaps_;
        StoreResult result = run_.readSnapshot();
        // A snapshot may show a deleted row beside its successor, but a search by unique key stops at the
        // first.
        if (result.rows.size() > 1 && run_.access().unique) {
            result.rows.resize(1);
        }
        return result;
    }

    bool scan() {
        const Access access = run_.access();
        const EntryRange range = entriesIn(run_.state, access);
        usedIndex_ = access.index.has_value();
        bool foundTheOne = false;
        for (auto entry = range.entries.begin(); entry != range.entries.end() && !foundTheOne; ++entry) {
            const Row* row = self_.latest(*run_.state.records.find(entry->record));
            const bool live = row && keyOf(access.columns, *row) == entry->key;
            const bool wanted = live && matches(*row, run_.operation.where);
            if (!locksGaps_ && passesWithoutLock(*entry, live, wanted)) {
                continue;
            }
            if (!lockRow(*entry, live)) {
                return false;
            }
            if (wanted) {
                run_.changes.push_back(run_.changeOf(entry->record, row));
            }
            foundTheOne = live && access.unique;
        }
        if (locksGaps_ && !foundTheOne && !run_.lock(range.next, mode::exclusiveGap, waitsForGap)) {
            return false;
        }
        return run_.operation.verb == Verb::FindForUpdate ||
               std::ranges::all_of(run_.changes, [&](const Change& change) { return write(change); });
    }

    /// Read committed lets go at once of a deleted row, and of one that a table scan does not want.
    bool passesWithoutLock(const Entry& entry, bool live, bool wanted) const {
        if (self_.resumeAt && entry.precedes(*self_.resumeAt)) {
            return !self_.locks.imply(entry, mode::exclusiveRow); // passed before the wait
        }
        if (wanted || (entry.index && live)) {
            return false;
        }
        // An UPDATE judges by the committed version whether a locked row is worth waiting for.
        if (!entry.index && run_.operation.verb == Verb::Update) {
            return true;
        }
        const auto writesIt = [&](const Transaction& other) {
            return &other != &self_ && (other.locks.on(entry) & mode::written);
        };
        return live ? blockersOf(run_.state, self_, entry, mode::exclusiveRow).empty()
                    : std::ranges::none_of(run_.state.transactions, writesIt);
    }

    bool lockRow(const Entry& entry, bool live) {
        const Modes wanted = locksGaps_ ? mode::exclusiveNextKey : mode::exclusiveRow;
        if (!locksGaps_) {
            run_.advanceTo(entry);
        }
        if (!entry.index) {
            return run_.lock(entry, wanted, waitsInTableScan);
        }
        return run_.lock(entry, wanted, live ? waitsForRow : waitsForEntry) &&
               (!live || run_.lock({entry.record}, mode::exclusiveRow, waitsForRow));
    }

    bool insert() {
        const Change& change = run_.addRow();
        const Entry inTable{change.record};
        if (addEntry(inTable) && write(change)) {
            return true;
        }
        if (outcome_) {
            removeEntry(run_.state, inTable);
        }
        return false;
    }

    /// Brings each index up to date with the change.
    bool write(const Change& change) {
        for (std::size_t index = 0; index < run_.table().indexes.size(); ++index) {
            if (!run_.moves(change, index)) {
                continue;
            }
            if (change.before && !run_.lock({change.record, index, run_.keyIn(index, *change.before).prefix},
                                            mode::written, waitsForRow)) {
                return false;
            }
            if (change.after) {
                const Access key = run_.keyIn(index, *change.after);
                const Entry entry{change.record, index, key.prefix};
                if (!checkUnique(key, entry) || !addEntry(entry)) {
                    return false;
                }
            }
        }
        return true;
    }

    bool checkUnique(const Access& key, const Entry& added) {
        if (!key.unique || (run_.inserts() && self_.locks.imply(added, mode::written))) {
            return true;
        }
        const EntryRange range = entriesIn(run_.state, key);
        if (range.entries.empty()) {
            return true;
        }
        const std::optional<RecordId> duplicate = run_.duplicateOf(key, added.record);
        for (const Entry& entry : range.entries) {
            if (!run_.lock(entry, mode::sharedNextKey,
                           wasCommitted(run_.state, entry) ? waitsForSharedLock : waitsForDuplicate)) {
                return false;
            }
            if (entry.record == duplicate) {
                break;
            }
        }
        if (!duplicate) {
            const bool atEnd = range.next.record.number == endOfTable;
            return run_.lock(range.next, atEnd ? mode::sharedGap : mode::sharedNextKey, waitsForSharedLock);
        }
        if (run_.operation.verb == Verb::InsertOrIgnore) {
            run_.explain(self_.autocommit ? ignoredDuplicate : ignoredKeepsLock);
            outcome_.emplace();
        } else {
            outcome_ = run_.refuse(self_.autocommit ? innoDbDuplicate : duplicateKeepsLock);
        }
        return false;
    }

    /// A new entry splits a gap, and its maker keeps both halves if it had locked the whole.
    bool addEntry(const Entry& entry) {
        if (self_.locks.imply(entry, mode::written)) {
            return true;
        }
        const Entry next = entryAfter(run_.state, entry);
        if (!run_.lock(next, mode::insertIntention, waitsForGap) ||
            !run_.lock(entry, mode::written, waitsForRow)) {
            return false;
        }
        self_.locks.add(entry, gapsFrom(self_.locks.on(next) & mode::anyGap));
        return true;
    }

    void explainGapLock() const {
        if (!run_.report || run_.inserts() || self_.autocommit) {
            return;
        }
        if (locksGaps_ && !usedIndex_) {
            if (run_.changes.empty()) {
                run_.explain({translate("Database", "no row, table locked")});
            }
            run_.report->reason = translate(
                "Database", "With no index to use, InnoDB locks every row and every gap of the table.");
        } else if (run_.changes.empty() && run_.operation.verb == Verb::FindForUpdate) {
            run_.explain(
                locksGaps_
                    ? Explanation{translate("Database", "no row, gap locked"),
                                  translate("Database", "InnoDB locks the gap where the row would be. That "
                                                        "stops inserts, but others can lock the same gap.")}
                    : Explanation{
                          translate("Database", "no row, no lock"),
                          translate(
                              "Database",
                              "At read committed, InnoDB does not lock the gap where a row would be.")});
        }
    }

    Execution& run_;
    Transaction& self_;
    bool locksGaps_;
    bool usedIndex_ = false;
    Outcome outcome_;
};

/// InnoDB's measure of a transaction: its undo records and its lock structures. It keeps one structure for
/// each table, one for each mode in each index, and one for a wait.
std::size_t weightOf(const State& state, const Transaction& transaction) {
    std::set<std::size_t> tables;
    std::map<std::pair<std::size_t, IndexId>, Modes> structures;

    for (const Lock& lock : transaction.locks) {
        const Entry& entry = lock.entry;
        Modes modes = lock.modes & ~mode::written;
        if (entry.record.number == endOfTable) {
            modes <<= 1; // a gap lock there is kept as a next-key lock
        }
        tables.insert(entry.record.table);
        structures[{entry.record.table, entry.index}] |= modes;
    }
    tables.insert(
        std::ranges::find(state.queue, transaction.session, &Wait::session)->wanted.entry.record.table);
    std::size_t weight = transaction.changes + transaction.changesSoFar + tables.size();
    for (const auto& [index, modes] : structures) {
        weight += std::popcount(modes);
    }
    return weight;
}

class InnoDb final : public Engine {
public:
    Outcome run(Execution& run) const override { return InnoDbStatement(run).run(); }

    Aftermath aftermathOf(StoreFailureKind failure) const override {
        return failure == StoreFailureKind::TransactionConflict ? Aftermath::RolledBack : Aftermath::GoesOn;
    }

    std::string_view unavailableCode(StoreHealth health) const override {
        return health == StoreHealth::Down ? "2006" : "1290";
    }

    Refusal deadlock() const override {
        return {
            StoreFailureKind::TransactionConflict, "1213", "deadlock",
            translate(
                "Database",
                "Transactions were waiting for each other. InnoDB rolls back the one that has done least or, "
                "among equals, the last to wait.")};
    }

    SessionId victimOf(const State& state, const std::vector<SessionId>& circle) const override {
        return *std::ranges::min_element(
            circle, {}, [&](SessionId session) { return weightOf(state, *state.transactionOf(session)); });
    }

    void prepareRollback(State& state, Transaction& transaction) const override {
        const HeldLocks locks = transaction.locks;
        for (const Lock& lock : locks) {
            if ((lock.modes & mode::written) && !wasCommitted(state, lock.entry)) {
                removeEntry(state, lock.entry);
            }
        }
    }
};

} // namespace

const Engine& innoDb() {
    static const InnoDb engine;
    return engine;
}

} // namespace idemlab::db
