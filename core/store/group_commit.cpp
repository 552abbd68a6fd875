#include "core/store/group_commit.h"

#include <utility>

namespace idemlab::live {

bool PendingWork::keepsWaiting(std::chrono::milliseconds patience) {
    const auto now = std::chrono::steady_clock::now();
    if (!waitingSince) {
        waitingSince = now;
        if (onWait) {
            onWait();
        }
    }
    return now - *waitingSince <= patience;
}

GroupCommit::GroupCommit(Sqlite& connection, std::chrono::milliseconds patience, std::function<void()> seal)
    : connection_(connection), patience_(patience), seal_(std::move(seal)) {}

bool GroupCommit::flush() {
    if (queue_.empty()) {
        return false;
    }
    std::vector<PendingWork> batch = std::exchange(queue_, {});
    std::vector<std::optional<StoreFailure>> failures(batch.size());
    bool locked = false;
    try {
        connection_.execute("BEGIN IMMEDIATE");
        locked = true;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            try {
                batch[i].run();
            } catch (const SqlError& error) {
                if (!error.sparesTransaction()) {
                    throw;
                }
                failures[i] = error.failure();
            }
        }
        if (seal_) {
            seal_();
        }
        connection_.execute("COMMIT");
    } catch (const SqlError& error) {
        if (!locked && error.isBusy()) {
            return waitOrGiveUp(std::move(batch), error);
        }
        connection_.rollBack();
        // Even a duplicate is void: the row that it met may have been one of this batch.
        failures.assign(batch.size(), error.failure());
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
        batch[i].done(failures[i]);
    }
    return true;
}

bool GroupCommit::waitOrGiveUp(std::vector<PendingWork> batch, const SqlError& busy) {
    bool anyEnded = false;
    for (PendingWork& work : batch) {
        if (work.keepsWaiting(patience_)) {
            queue_.push_back(std::move(work));
        } else {
            work.done(busy.failure());
            anyEnded = true;
        }
    }
    return anyEnded;
}

} // namespace idemlab::live
