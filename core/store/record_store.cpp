#include "core/store/record_store.h"

#include <utility>

namespace idemlab::live {
namespace {

// Keys are random, so in a large table each claim changes another page of the index. A long log lets a
// checkpoint write those pages once, and in runs that the disk can merge. The cache holds the index of a
// million UUID keys.
constexpr int recordLogPages = 16'000;
constexpr SqliteSizes sharedSizes{96 << 10, recordLogPages};
constexpr SqliteSizes transactionSizes{256, recordLogPages};
constexpr std::int64_t rowsPerSweepSlice = 1000;

StoreOutcome failedWith(StoreFailure failure) {
    return {.result = {.failure = std::move(failure)}};
}

StoreOutcome misuse(std::string message) {
    return failedWith({StoreFailureKind::Other, "1", std::move(message)});
}

} // namespace

RecordStore::RecordStore(Path file, Schema schema, std::chrono::milliseconds patience)
    : file_(std::move(file)), tables_(std::move(schema)), patience_(patience), shared_(file_, sharedSizes),
      batch_(shared_, patience) {
    tables_.create(shared_);
}

void RecordStore::submit(StoreSession& session, StoreCall call) {
    struct Running {
        StoreCall call;
        StoreOutcome outcome;
    };
    const Verb verb = call.operation.verb;
    PendingWork work{.onWait = std::move(call.onWait)};
    const auto running = std::make_shared<Running>(Running{std::move(call), {}});
    work.run = [this, &session, running] { running->outcome = runInSession(session, running->call); };
    work.done = [running](const std::optional<StoreFailure>& failure) {
        running->call.done(failure ? failedWith(*failure) : std::move(running->outcome));
    };
    if (session.inTransaction() || verb >= Verb::Begin) {
        alone_.push_back({&session, verb, std::move(work)});
    } else if (writesRows(verb)) {
        batch_.add(std::move(work));
    } else {
        reads_.push_back(std::move(work));
    }
}

StoreOutcome RecordStore::runInSession(StoreSession& session, const StoreCall& call) {
    const Verb verb = call.operation.verb;
    if (verb == Verb::Rollback || (verb == Verb::Commit && (session.aborted_ || !session.inTransaction()))) {
        end(session);
        return {};
    }
    if (session.aborted_) {
        return misuse("the transaction is aborted");
    }
    if (verb == Verb::Begin) {
        return begin(session);
    }
    if (verb == Verb::Commit) {
        session.connection_->execute("COMMIT");
        pool_.push_back(std::move(session.connection_));
        --openTransactions_;
        return {};
    }
    StoreOutcome outcome = tables_.run(session.inTransaction() ? *session.connection_ : shared_,
                                       call.operation, call.reportChanges);
    session.hasRead_ = true;
    return outcome;
}

StoreOutcome RecordStore::begin(StoreSession& session) {
    if (session.inTransaction()) {
        return misuse("already in a transaction");
    }
    if (pool_.empty()) {
        pool_.push_back(std::make_unique<Sqlite>(file_, transactionSizes));
    }
    pool_.back()->execute("BEGIN");
    session.connection_ = std::move(pool_.back());
    session.hasRead_ = false;
    pool_.pop_back();
    ++openTransactions_;
    return {};
}

void RecordStore::end(StoreSession& session) {
    if (session.inTransaction()) {
        session.connection_->rollBack();
        pool_.push_back(std::move(session.connection_));
        --openTransactions_;
    }
    session.aborted_ = false;
}

bool RecordStore::flush() {
    const bool read = flushReads();
    const bool stepped = flushSessions();
    const bool committed = batch_.flush();
    return read || stepped || committed;
}

bool RecordStore::flushReads() {
    if (reads_.empty()) {
        return false;
    }
    std::vector<PendingWork> reads = std::exchange(reads_, {});
    std::optional<StoreFailure> failure;
    // One snapshot for all saves taking and dropping the file's read lock for each.
    const bool together = reads.size() > 2;
    try {
        if (together) {
            shared_.execute("BEGIN");
        }
        for (const PendingWork& read : reads) {
            read.run();
        }
        if (together) {
            shared_.execute("COMMIT");
        }
    } catch (const SqlError& error) {
        shared_.rollBack();
        // Readers are blocked only while another process recovers the log.
        if (error.isBusy() && reads.front().keepsWaiting(patience_)) {
            reads_ = std::move(reads);
            return false;
        }
        failure = error.failure();
    }
    for (const PendingWork& read : reads) {
        read.done(failure);
    }
    return true;
}

bool RecordStore::flushSessions() {
    bool anyEnded = false;
    bool lockIsTaken = false;
    std::vector<SessionWork> waiting;
    for (SessionWork& pending : std::exchange(alone_, {})) {
        if (attempt(pending, lockIsTaken)) {
            anyEnded = true;
        } else {
            waiting.push_back(std::move(pending));
        }
    }
    // Those that wait stay ahead of the calls made meanwhile.
    alone_.insert(alone_.begin(), std::move_iterator(waiting.begin()), std::move_iterator(waiting.end()));
    return anyEnded;
}

bool RecordStore::attempt(SessionWork& pending, bool& lockIsTaken) {
    StoreSession& session = *pending.session;
    const bool needsConnection = pending.verb == Verb::Begin && !session.inTransaction();
    if (needsConnection && openTransactions_ >= maxOpenTransactions) {
        if (pending.work.keepsWaiting(patience_)) {
            return false;
        }
        pending.work.done(StoreFailure{StoreFailureKind::Unavailable, "1", "too many open transactions"});
        return true;
    }
    // As in SQLite's own busy handler, a transaction that has read cannot wait: its snapshot would be stale.
    const bool mayWait = writesRows(pending.verb) && !session.hasRead_;
    if (mayWait && lockIsTaken && pending.work.waitingSince && pending.work.keepsWaiting(patience_)) {
        return false;
    }
    std::optional<StoreFailure> failure;
    try {
        pending.work.run();
    } catch (const SqlError& error) {
        lockIsTaken = lockIsTaken || error.isBusy();
        if (error.isBusy() && mayWait && pending.work.keepsWaiting(patience_)) {
            return false;
        }
        failure = error.failure();
        if (pending.verb == Verb::Commit) {
            end(session);
        } else if (session.inTransaction() && !error.sparesTransaction()) {
            // SQLite may have rolled back by itself, and later statements must not commit alone.
            session.connection_->rollBack();
            session.aborted_ = true;
        }
    }
    pending.work.done(failure);
    return true;
}

void RecordStore::sweep(std::int64_t now, std::function<void(StoreOutcome)> done) {
    sweepSlice(now, {}, std::move(done));
}

void RecordStore::sweepSlice(std::int64_t now, StoreOutcome total, std::function<void(StoreOutcome)> done) {
    try {
        if (!total.result.failure && tables_.anyExpired(shared_, now)) {
            const auto slice = std::make_shared<StoreOutcome>();
            batch_.add({.run = [=, this] { *slice = tables_.sweep(shared_, now, rowsPerSweepSlice); },
                        .done =
                            [=, this](const std::optional<StoreFailure>& failure) mutable {
                                total.result.failure = failure;
                                total.result.matched += failure ? 0 : slice->result.matched;
                                if (!failure && total.changes.empty()) {
                                    total.changes = std::move(slice->changes);
                                }
                                sweepSlice(now, std::move(total), std::move(done));
                            }});
            return;
        }
    } catch (const SqlError& error) {
        total.result.failure = error.failure();
    }
    done(std::move(total));
}

std::optional<StoredRow> RecordStore::newestBefore(std::size_t table, std::int64_t id) {
    return tables_.newestBefore(shared_, table, id);
}

} // namespace idemlab::live
