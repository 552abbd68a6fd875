#pragma once

#include "core/store/sqlite.h"

#include <chrono>
#include <functional>

namespace idemlab::live {

/// How long a writer waits for another's lock before it gets a conflict.
inline constexpr std::chrono::seconds defaultLockPatience{5};

/// Work for the database that may have to wait for the write lock.
struct PendingWork {
    std::function<void()> run; // throws SqlError
    /// Called once, with what went wrong if anything did.
    std::function<void(const std::optional<StoreFailure>&)> done;
    std::function<void()> onWait; // optional; called when it first has to wait
    std::optional<std::chrono::steady_clock::time_point> waitingSince;

    /// Notes that it was blocked just now. False once it has waited for longer than `patience`.
    [[nodiscard]] bool keepsWaiting(std::chrono::milliseconds patience);
};

/// Runs queued writes in one transaction, so that they share one sync. None is done before that sync.
/// The lock is held only inside flush().
class GroupCommit {
public:
    /// `seal`, if given, runs last in each transaction.
    GroupCommit(Sqlite& connection, std::chrono::milliseconds patience, std::function<void()> seal = {});

    void add(PendingWork work) { queue_.push_back(std::move(work)); }
    [[nodiscard]] bool empty() const { return queue_.empty(); }
    /// False if nothing ended, because the queue was empty or another writer has the lock.
    bool flush();

private:
    bool waitOrGiveUp(std::vector<PendingWork> batch, const SqlError& busy);

    Sqlite& connection_;
    std::chrono::milliseconds patience_;
    std::function<void()> seal_;
    std::vector<PendingWork> queue_;
};

} // namespace idemlab::live
