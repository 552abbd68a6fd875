// The life of a transaction, which is the same in every engine.

#include "core/database/database.h"

#include "core/database/engine.h"
#include "core/database/row_watch.h"
#include "core/database/waiting.h"

#include <algorithm>

namespace idemlab {
namespace db {
namespace {

/// One call on the database. However it ends, it leaves no deadlock and no dead record behind.
class Call {
public:
    Call(State& state, DatabaseReport* report) : state_(state), report_(report), watch_(state, report) {}
    ~Call() {
        breakDeadlocks();
        state_.forgetDeadRecords();
        state_.sortTransactions();
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    [[nodiscard]] const Engine& engine() const {
        const SqlDialect dialect = dialectOf(state_.kind);
        return dialect == SqlDialect::Postgres  ? postgres()
               : dialect == SqlDialect::MariaDb ? innoDb()
                                                : sqlite();
    }

    Outcome execute(SessionId session, const StoreOperation& operation) {
        Transaction* open = state_.transactionOf(session);
        if (operation.verb == Verb::Commit || operation.verb == Verb::Rollback) {
            return end(open, operation.verb);
        }
        if (!open && state_.health == StoreHealth::Down) {
            return refuse(report_, unavailable(StoreHealth::Down));
        }
        if (operation.verb == Verb::Begin && !open) {
            state_.transactions.push_back({session});
            return StoreResult{};
        }
        if (operation.verb == Verb::Begin && open->status != Status::Lost) {
            return refuse(report_, {StoreFailureKind::Other, "25001", "already in a transaction",
                                    translate("Database", "Transactions do not nest.")});
        }
        Transaction& transaction =
            open ? *open : state_.transactions.emplace_back(Transaction{session, true});
        Outcome outcome = attempt(transaction, operation);
        return outcome ? conclude(transaction, std::move(*outcome)) : outcome;
    }

    void undo(Transaction& transaction, Status status) {
        engine().prepareRollback(state_, transaction);
        transaction.status = status;
        state_.release(transaction);
    }

    void rollBack(Transaction& transaction) {
        undo(transaction, Status::Aborted);
        remove(transaction);
    }

private:
    [[nodiscard]] Refusal unavailable(StoreHealth health) const {
        const bool lost = health == StoreHealth::Down && state_.health != health;
        return {StoreFailureKind::Unavailable, engine().unavailableCode(health),
                lost                          ? "connection lost"
                : health == StoreHealth::Down ? "store is down"
                                              : "store is read-only",
                lost ? translate("Database", "The transaction was lost when the store went down.")
                     : Phrase()};
    }

    Outcome attempt(Transaction& transaction, const StoreOperation& operation) {
        if (transaction.resumeAt) {
            state_.loosen(transaction.resumeAt->record);
        }
        while (transaction.status == Status::Open) {
            if (!blockersOf(state_, transaction.session).empty()) {
                return std::nullopt;
            }
            const bool reads = operation.verb == Verb::Find;
            if (state_.health == StoreHealth::ReadOnly && !reads) {
                return refuse(report_, unavailable(StoreHealth::ReadOnly));
            }
            Execution run{state_, transaction, operation, report_};
            if (Outcome outcome = engine().run(run)) {
                return outcome;
            }
            breakDeadlocks(); // if another is the victim, this statement may go on at once
        }
        return refuse(report_, transaction.status == Status::Victim ? engine().deadlock()
                               : transaction.status == Status::Lost ? unavailable(StoreHealth::Down)
                                                                    : abortedTransaction);
    }

    StoreResult conclude(Transaction& transaction, StoreResult result) {
        transaction.resumeAt.reset();
        if (!result.failure) {
            const std::optional<Refusal> refusal =
                transaction.autocommit ? commit(transaction) : std::nullopt;
            return refusal ? refuse(report_, *refusal) : std::move(result);
        }
        const Engine::Aftermath aftermath = engine().aftermathOf(result.failure->kind);
        if (transaction.autocommit || aftermath == Engine::Aftermath::RolledBack) {
            rollBack(transaction);
        } else if (aftermath == Engine::Aftermath::Aborted && transaction.status != Status::Lost) {
            undo(transaction, Status::Aborted);
        }
        return result;
    }

    StoreResult end(Transaction* transaction, Verb verb) {
        if (!transaction) {
            explain(report_, {translate("Database", "no transaction")});
        } else if (verb == Verb::Rollback) {
            explain(report_, {translate("Database", "rolled back")});
            rollBack(*transaction);
        } else if (transaction->status == Status::Lost) {
            return refuse(report_, unavailable(StoreHealth::Down));
        } else if (transaction->status != Status::Open) {
            explain(report_, {translate("Database", "rolled back"),
                              translate("Database",
                                        "An error aborted this transaction, so COMMIT only rolls it back.")});
            rollBack(*transaction);
        } else if (const std::optional<Refusal> refusal = commit(*transaction)) {
            return refuse(report_, *refusal);
        } else {
            explain(report_, {translate("Database", "committed")});
        }
        return {};
    }

    std::optional<Refusal> commit(Transaction& transaction) {
        const std::optional<Refusal> refusal = engine().prepareCommit(state_, transaction);
        if (!refusal) {
            state_.publish(transaction.writes, report_);
        }
        state_.release(transaction);
        remove(transaction);
        return refusal;
    }

    void remove(const Transaction& transaction) {
        state_.transactions.erase(state_.transactions.begin() + (&transaction - state_.transactions.data()));
    }

    void breakDeadlocks() {
        for (auto circle = findDeadlock(state_); !circle.empty(); circle = findDeadlock(state_)) {
            const SessionId victim = engine().victimOf(state_, circle);
            undo(*state_.transactionOf(victim), Status::Victim);
            if (report_) {
                report_->deadlockVictims.push_back(victim);
            }
        }
    }

    State& state_;
    DatabaseReport* report_;
    RowWatch watch_;
};

} // namespace
} // namespace db

Database::Database(DatabaseKind kind, const Schema& schema) : state_{kind, &schema} {}

std::optional<StoreResult> Database::execute(SessionId session, const StoreOperation& operation,
                                             DatabaseReport* report) {
    return db::Call(state_, report).execute(session, operation);
}

std::optional<StoreResult> Database::beginImmediate(SessionId session) {
    db::Call call(state_, nullptr);
    db::Outcome outcome =
        state_.transactionOf(session) ? StoreResult{} : call.execute(session, {Verb::Begin});
    if (!outcome->failure && !call.engine().reserveWriting(state_, *state_.transactionOf(session))) {
        outcome.reset();
    }
    return outcome;
}

std::vector<SessionId> Database::blockers(SessionId session) const {
    return db::blockersOf(state_, session);
}

TransactionState Database::transactionState(SessionId session) const {
    const db::Transaction* transaction = state_.transactionOf(session);
    if (!transaction || transaction->autocommit) {
        return TransactionState::None;
    }
    return transaction->status == db::Status::Open ? TransactionState::Open : TransactionState::Aborted;
}

void Database::disconnect(SessionId session, DatabaseReport* report) {
    if (db::Transaction* transaction = state_.transactionOf(session)) {
        db::Call(state_, report).rollBack(*transaction);
    }
}

std::int64_t Database::sweep(std::int64_t now, DatabaseReport* report) {
    db::Versions deletions;
    for (const db::Version& committed : state_.records) {
        const std::optional<std::size_t> column = state_.schema->tables[committed.record.table].expires;
        const auto locks = [&](const db::Transaction& other) {
            return other.locks.on(committed.record) & db::mode::anyRow;
        };
        if (column && committed.row && (*committed.row)[*column].isInt() &&
            (*committed.row)[*column].asInt() < now && std::ranges::none_of(state_.transactions, locks)) {
            deletions.slot(committed.record);
        }
    }
    if (deletions.empty() || state_.health != StoreHealth::Up) {
        return 0;
    }
    const db::Call call(state_, report);
    if (!call.engine().prepareSweep(state_)) {
        return 0;
    }
    state_.publish(deletions, report);
    return deletions.end() - deletions.begin();
}

void Database::setHealth(StoreHealth health, DatabaseReport* report) {
    state_.health = health;
    if (health == StoreHealth::Down) {
        db::Call call(state_, report);
        state_.queue.clear();
        for (db::Transaction& transaction : state_.transactions) {
            transaction.status = db::Status::Lost;
            state_.release(transaction);
        }
    }
}

StoreHealth Database::health() const {
    return state_.health;
}

std::vector<Row> Database::committedRows(std::size_t table) const {
    std::vector<Row> rows;
    for (const db::Version& committed : state_.records.of(table)) {
        if (committed.row) {
            rows.push_back(*committed.row);
        }
    }
    return rows;
}

void Database::walk(StateWalker& walker) {
    state_.walk(walker);
}

} // namespace idemlab
