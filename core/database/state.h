#pragma once

#include "core/database/database_kind.h"
#include "core/database/dependencies.h"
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

/// All that a database is at one moment.
struct State {
    DatabaseKind kind = DatabaseKind::Postgres;
    const Schema* schema = nullptr;
    StoreHealth health = StoreHealth::Up;
    Versions records; // the committed version of every record that anything refers to
    std::int64_t lastNumber = 0;
    std::vector<Transaction> transactions;
    std::vector<Wait> queue; // first come, first served
    Dependencies dependencies;

    [[nodiscard]] Transaction* transactionOf(SessionId session);
    [[nodiscard]] const Transaction* transactionOf(SessionId session) const;
    [[nodiscard]] RecordId addRecord(std::size_t table);

    /// Makes the versions the committed ones, and keeps the old for the snapshots that show them.
    void publish(const Versions& writes, DatabaseReport* report);
    /// Drops what the transaction holds, and wakes those who waited for it. It stays in the list.
    void release(Transaction& transaction);
    void forgetDeadRecords();
    /// Orders the transactions by what they hold, since the order in which they began makes no difference.
    void sortTransactions();

    void walk(StateWalker& walker);
};

} // namespace idemlab::db
