#pragma once

#include "core/store/group_commit.h"
#include "core/store/tables.h"

namespace idemlab::live {

inline constexpr std::size_t maxOpenTransactions = 128;

/// One worker's side of the store. Inside a transaction it has a connection of its own.
class StoreSession {
public:
    [[nodiscard]] bool inTransaction() const { return connection_ != nullptr; }

private:
    friend class RecordStore;
    std::unique_ptr<Sqlite> connection_;
    bool hasRead_ = false;
    bool aborted_ = false;
};

struct StoreCall {
    StoreOperation operation;
    std::function<void(StoreOutcome)> done;
    std::function<void()> onWait;
    bool reportChanges = false;
};

/// A design's records on disk. Calls are queued, and end inside flush(), which never waits for a lock.
class RecordStore {
public:
    /// Throws SqlError.
    RecordStore(Path file, Schema schema, std::chrono::milliseconds patience = defaultLockPatience);

    [[nodiscard]] const Schema& schema() const { return tables_.schema(); }

    /// The session must last until the call is done, and makes one call at a time.
    void submit(StoreSession& session, StoreCall call);
    /// Rolls back the transaction that the session left open, if any.
    void end(StoreSession& session);
    /// Deletes every row that expired before `now`, a slice in each flush.
    void sweep(std::int64_t now, std::function<void(StoreOutcome)> done);

    /// False if nothing ended.
    bool flush();
    [[nodiscard]] bool idle() const { return alone_.empty() && reads_.empty() && batch_.empty(); }

    /// Among committed rows. Throws SqlError.
    [[nodiscard]] std::optional<StoredRow> newestBefore(std::size_t table, std::int64_t id);

private:
    struct SessionWork {
        StoreSession* session;
        Verb verb;
        PendingWork work;
    };

    [[nodiscard]] StoreOutcome runInSession(StoreSession& session, const StoreCall& call);
    [[nodiscard]] StoreOutcome begin(StoreSession& session);
    [[nodiscard]] bool attempt(SessionWork& pending, bool& lockIsTaken);
    bool flushReads();
    bool flushSessions();
    void sweepSlice(std::int64_t now, StoreOutcome total, std::function<void(StoreOutcome)> done);

    Path file_;
    Tables tables_;
    std::chrono::milliseconds patience_;
    Sqlite shared_;
    GroupCommit batch_;
    std::vector<PendingWork> reads_;
    std::vector<SessionWork> alone_;
    std::vector<std::unique_ptr<Sqlite>> pool_;
    std::size_t openTransactions_ = 0;
};

} // namespace idemlab::live
