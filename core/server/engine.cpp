#include "core/server/engine.h"

namespace idemlab::live {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds lockRetryInterval{1};
constexpr milliseconds sleeperInterval{20};
constexpr milliseconds sweepInterval{1000};

} // namespace

Engine::Engine(EventLoop& loop, std::shared_ptr<const Design> compiled, DataFolder data)
    : design(std::move(compiled)), records(std::move(data.records)), ledger(std::move(data.ledger)),
      clock(*ledger), trace(clock), loop_(loop) {
    sweepRegularly();
}

void Engine::admit(EventLoop::Task start) {
    arrivals_.push_back(std::move(start));
    postRound();
}

void Engine::schedule(EventLoop::Task task) {
    ready_.push_back(std::move(task));
    postRound();
}

void Engine::postRound() {
    if (!std::exchange(roundPosted_, true)) {
        loop_.post([this] { playRound(); });
    }
}

void Engine::playRound() {
    roundPosted_ = false;
    clock.refresh();
    for (auto* tasks : {&arrivals_, &ready_}) {
        for (const EventLoop::Task& task : std::exchange(*tasks, {})) {
            task();
        }
    }
    const bool stored = records->flush();
    // The ledger's queue waits one round. Requests that came in meanwhile catch up and share its sync, so a
    // crowd of clients moves in step, and pays for three syncs between them.
    const bool wasDue = ledgerIsDue_;
    const bool performed = wasDue && ledger->flush();
    ledgerIsDue_ = !ledger->idle();
    if (records->idle() && ledger->idle()) {
        return;
    }
    if (stored || performed || (ledgerIsDue_ && !wasDue)) {
        postRound();
    } else if (!std::exchange(retryPosted_, true)) {
        // All that is left waits for a lock, which a held worker or another process has.
        loop_.after(lockRetryInterval, [this] {
            retryPosted_ = false;
            postRound();
        });
    }
}

void Engine::sleep(std::int64_t seconds, EventLoop::Task wake) {
    constexpr std::int64_t forever = std::int64_t{1} << 40;
    if (sleepers_.empty()) {
        loop_.after(sleeperInterval, [this] { wakeSleepers(); });
    }
    sleepers_.emplace(clock.milliseconds() + std::min(seconds, forever) * 1000, std::move(wake));
}

void Engine::wakeSleepers() {
    clock.refresh();
    while (!sleepers_.empty() && sleepers_.begin()->first <= clock.milliseconds()) {
        schedule(std::move(sleepers_.extract(sleepers_.begin()).mapped()));
    }
    if (!sleepers_.empty()) {
        loop_.after(sleeperInterval, [this] { wakeSleepers(); });
    }
}

void Engine::release(const std::optional<std::string>& attempt) {
    for (FaultBoard::Resume& resume : faults.release(attempt)) {
        schedule(std::move(resume));
    }
}

void Engine::advanceClock(std::int64_t seconds,
                          std::function<void(tl::expected<std::int64_t, StoreFailure>)> done) {
    ledger->advanceClock(seconds,
                         [this, seconds, done = std::move(done)](const std::optional<StoreFailure>& failure) {
                             if (failure) {
                                 done(tl::unexpected(*failure));
                                 return;
                             }
                             clock.refresh();
                             trace.append({.kind = EventKind::Jump, .count = seconds});
                             sweep(done);
                         });
    postRound();
}

void Engine::sweep(std::function<void(std::int64_t)> done) {
    records->sweep(clock.now(), [this, done = std::move(done)](const StoreOutcome& outcome) {
        if (outcome.result.matched > 0) {
            Event event{.kind = EventKind::Sweep, .count = outcome.result.matched};
            for (const RowChange& change : outcome.changes) {
                event.rows.push_back({change.table, change.id});
            }
            trace.append(std::move(event));
        }
        done(outcome.result.matched);
    });
}

void Engine::sweepRegularly() {
    schedule([this] {
        sweep([this](std::int64_t) { loop_.after(sweepInterval, [this] { sweepRegularly(); }); });
    });
}

} // namespace idemlab::live
