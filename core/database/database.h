#pragma once

#include "core/database/database_kind.h"
#include "core/database/report.h"
#include "core/database/state.h"

namespace idemlab {

enum class TransactionState { None, Open, Aborted };

/// An in-memory model of one database's locks and isolation. It is a small value with no history:
/// a session that has no transaction and is not waiting leaves nothing behind.
class Database {
public:
    /// The schema must outlive the database and its copies.
    Database(DatabaseKind kind, const Schema& schema);

    /// Runs one statement. No result means that it waits for a lock: once blockers() is empty, call
    /// again with the same operation. That call may give the result, an error, or another wait.
    [[nodiscard]] std::optional<StoreResult> execute(SessionId session, const StoreOperation& operation,
                                                     DatabaseReport* report = nullptr);

    /// SQLite's BEGIN IMMEDIATE, which waits to be the writer. Elsewhere it is a plain BEGIN.
    [[nodiscard]] std::optional<StoreResult> beginImmediate(SessionId session);

    /// Whom the session is waiting for; empty if it can go on.
    [[nodiscard]] std::vector<SessionId> blockers(SessionId session) const;
    [[nodiscard]] TransactionState transactionState(SessionId session) const;
    /// A statement that waits counts as one. Each makes every call a little slower.
    [[nodiscard]] std::size_t openTransactions() const { return state_.transactions.size(); }

    /// The connection closes, which rolls back its transaction.
    void disconnect(SessionId session, DatabaseReport* report = nullptr);

    /// Deletes the rows that expired before `now` and that nobody has locked. Gives how many.
    std::int64_t sweep(std::int64_t now, DatabaseReport* report = nullptr);

    /// While down, statements fail as Unavailable, and open transactions are lost. While read-only,
    /// writes and locking reads fail so.
    void setHealth(StoreHealth health, DatabaseReport* report = nullptr);
    [[nodiscard]] StoreHealth health() const;

    /// Oldest first.
    [[nodiscard]] std::vector<Row> committedRows(std::size_t table) const;

    void walk(StateWalker& walker);

private:
    db::State state_;
};

} // namespace idemlab
