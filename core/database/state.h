#pragma once

#include "core/database/database_kind.h"
#include "core/database/dependencies.h"
#include "core/database/indexes.h"
#include "core/database/locks.h"
#include "core/database/report.h"

namespace idemlab::db {

enum class Status {
    Open,
    Aborted, // by an error; it only waits for its owner to end it
    Victim,  // of a deadlock, which its owner has yet to hear of
    Lost,    // with its connection, when the store went down
};

struct Transaction {
    SessionId session{};
    bool autocommit = false;
    Status status = Status::Open;
    bool hasSnapshot = false;
    bool outdated = false;        // SQLite: something has been committed since the snapshot
    std::size_t changes = 0;      // InnoDB: undo records. SQLite: 1 once a page is dirty
    std::size_t changesSoFar = 0; // InnoDB: the undo records of a statement that waits
    Versions writes;
    /// What the snapshot shows of each record committed since. So no version needs a timestamp, and an
    /// old one goes with the last transaction that can see it.
    Versions past;
    HeldLocks locks;
    std::optional<Entry> resumeAt; // where the statement in progress stands

    /// The row as this transaction's snapshot shows it; null if there is none.
    [[nodiscard]] const Row* visible(const Version& committed) const;
    /// The row as a write would find it.
    [[nodiscard]] const Row* latest(const Version& committed) const;
};

struct Wait {
    SessionId session{};
    Lock wanted;
};

/// What one call has done to who holds which record, so that its report need not look at the others.
struct Journal {
    std::vector<RecordId> letGo;                             // their writer or their snapshot has ended
    std::vector<std::pair<RecordId, SessionId>> lockChanges; // each time that a row is locked or unlocked
};

/// All that a database is at one moment.
struct State {
    DatabaseKind kind = DatabaseKind::Postgres;
    const Schema* schema = nullptr;
    StoreHealth health = StoreHealth::Up;
    Versions records; // the committed version of every record that anything refers to
    Indexes indexes{*schema};
    std::int64_t lastNumber = 0;
    std::vector<Transaction> transactions;
    std::vector<Wait> queue; // first come, first served
    Dependencies dependencies;

    // These are empty between calls.
    Journal* journal = nullptr;        // only if the caller wants a report
    std::vector<RecordId> maybeDead;   // records without a row, which something has stopped referring to
    std::vector<SessionId> maybeStuck; // whoever has begun to wait, or was handed a lock while waiting

    [[nodiscard]] Transaction* transactionOf(SessionId session);
    [[nodiscard]] const Transaction* transactionOf(SessionId session) const;
    [[nodiscard]] RecordId addRecord(std::size_t table);
    /// The records that may have a version in the range for this transaction, with any others given, oldest
    /// first.
    [[nodiscard]] std::vector<const Version*> candidates(const Transaction& reader, const Access& access,
                                                         std::span<const RecordId> others = {}) const;

    /// Makes the versions the committed ones, and keeps the old for the snapshots that show them.
    void publish(const Versions& writes, DatabaseReport* report);
    /// Drops what the transaction holds, and wakes those who waited for it. It stays in the list.
    void release(Transaction& transaction);
    void dropSnapshot(Transaction& transaction);
    /// Something has stopped referring to the record, which may therefore go.
    void loosen(RecordId record);
    void forgetDeadRecords();
    /// Orders the transactions by what they hold, since the order in which they began makes no difference.
    void sortTransactions();

    void walk(StateWalker& walker);
};

} // namespace idemlab::db
