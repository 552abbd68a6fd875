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

void Engine::schedule(EventLoop::Task task) {
    if (task) {
        ready_.push_back(std::move(task));
    }
    if (!std::exchange(roundPosted_, true)) {
        loop_.post([this] { playRound(); });
    }
}

void Engine::playRound() {
    roundPosted_ = false;
    clock.refresh();
    for (const EventLoop::Task& task : std::exchange(ready_, {})) {
        task();
    }
    const bool stored = records->flush();
    const bool performed = ledger->flush();
    if (records->idle() && ledger->idle()) {
        return;
    }
    if (stored || performed) {
        schedule(nullptr);
    } else if (!std::exchange(retryPosted_, true)) {
        // All that is left waits for a lock, which a held worker or another process has.
        loop_.after(lockRetryInterval, [this] {
            retryPosted_ = false;
            schedule(nullptr);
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
    schedule(nullptr);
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
