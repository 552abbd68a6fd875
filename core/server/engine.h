#pragma once

#include "core/design/design.h"
#include "core/server/faults.h"
#include "core/server/live_trace.h"
#include "core/server/net/event_loop.h"
#include "core/server/process_memory.h"
#include "core/store/data_folder.h"

namespace idemlab::live {

/// What the workers of one server share, and the rounds in which they take turns. A round starts the
/// requests that came in, resumes the workers that are ready, then commits the store's queue and the
/// ledger's: one sync each, for all.
class Engine {
public:
    Engine(EventLoop& loop, std::shared_ptr<const Design> compiled, DataFolder data);

    /// Runs the task first in the next round, so a request that came in during a sync meets the workers that
    /// were waiting for it.
    void admit(EventLoop::Task start);
    /// Runs the task in the next round.
    void schedule(EventLoop::Task task);
    /// The sleep is on the server's clock, so advancing that ends it early.
    void sleep(std::int64_t seconds, EventLoop::Task wake);
    void release(const std::optional<std::string>& attempt = {});
    /// Moves the clock, then sweeps. It gives the number of records swept.
    void advanceClock(std::int64_t seconds,
                      std::function<void(tl::expected<std::int64_t, StoreFailure>)> done);

    const std::shared_ptr<const Design> design;
    const std::unique_ptr<RecordStore> records;
    const std::unique_ptr<Ledger> ledger;
    LiveClock clock;
    LiveTrace trace;
    ProcessMemory memory;
    FaultBoard faults;
    std::size_t running = 0; // workers that have neither answered nor crashed
    std::int64_t writesWithoutEffect = 0;

private:
    void postRound();
    void playRound();
    void wakeSleepers();
    void sweep(std::function<void(std::int64_t)> done);
    void sweepRegularly();

    EventLoop& loop_;
    std::vector<EventLoop::Task> arrivals_;
    std::vector<EventLoop::Task> ready_;
    std::multimap<std::int64_t, EventLoop::Task> sleepers_; // by the millisecond at which they wake
    bool roundPosted_ = false;
    bool retryPosted_ = false;
    bool ledgerIsDue_ = false;
};

} // namespace idemlab::live
