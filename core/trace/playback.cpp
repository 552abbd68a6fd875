#include "core/trace/playback.h"

#include <functional>
#include <limits>
#include <unordered_map>
#include <unordered_set>

namespace idemlab {

PropertySet Snapshot::broken() const {
    PropertySet set;
    for (const auto& [property, step] : brokenAt) {
        set.add(property);
    }
    return set;
}

struct Playback::State {
    const Trace& trace;
    Snapshot now;
    // These three serve only the first play of a step, so they stay as the furthest step left them.
    std::unordered_map<std::string, std::size_t> clientAt;
    std::unordered_map<std::string, std::size_t> attemptAt;
    std::unordered_set<std::string> startedIntents;
    // Each exchanges a part of `now` for its other version, so one call undoes a change and the next redoes
    // it.
    std::vector<std::function<void()>> swaps;
    std::vector<std::size_t> swapsBefore; // each step played so far, and the one after

    explicit State(const Trace& played) : trace(played) {
        for (const TraceClient& each : trace.clients) {
            client(each.name);
        }
        for (const RowState& row : trace.initialRows) {
            now.rows[{row.table, row.id}] = row;
        }
        swapsBefore.push_back(swaps.size());
    }

    /// For a member whose address does not change.
    template <typename T>
    T& change(T& member) {
        swaps.emplace_back([&member, other = member]() mutable { std::swap(member, other); });
        return member;
    }

    template <typename View>
    View& changeNamed(std::vector<View>& views, std::unordered_map<std::string, std::size_t>& positions,
                      const std::string& name) {
        const auto [entry, isNew] = positions.try_emplace(name, views.size());
        const std::size_t at = entry->second;
        if (isNew) {
            views.push_back({.name = name});
            swaps.emplace_back([&views, at, absent = View()]() mutable {
                if (views.size() > at) {
                    absent = std::move(views.back());
                    views.pop_back();
                } else {
                    views.push_back(std::move(absent));
                }
            });
        } else {
            swaps.emplace_back([&views, at, other = views[at]]() mutable { std::swap(views[at], other); });
        }
        return views[at];
    }

    ClientView& client(const std::string& name) { return changeNamed(now.clients, clientAt, name); }
    AttemptView& attempt(const std::string& name) { return changeNamed(now.attempts, attemptAt, name); }

    static void count(Tally& tally, std::int64_t amount, const std::string& currency) {
        ++tally.count;
        if (amount > 0) {
            std::int64_t& total = tally.amounts[currency];
            total += std::min(amount, std::numeric_limits<std::int64_t>::max() - total);
        }
    }

    void startIntent(const Event& event) {
        const auto known = clientAt.find(event.client);
        const std::string& intent =
            known->second < trace.clients.size() ? trace.clients[known->second].intent : event.client;
        if (event.request && event.request->operation != Operation::Read &&
            startedIntents.insert(intent).second) {

            count(change(now.intended)[event.request->operation], event.request->amount,
                  event.request->currency);
        }
    }

    void playClient(const Event& event) {
        if (!event.belief && event.kind != EventKind::Send) {
            return;
        }
        ClientView& view = client(event.client);
        view.belief = event.belief.value_or(Belief::Unknown);
        view.waiting = event.kind == EventKind::Send;
        if (view.waiting) {
            ++view.sent;
            startIntent(event);
        } else {
            view.lastReply = event.response;
        }
    }

    void playAttempt(const Event& event) {
        const bool copiesRequest = event.kind == EventKind::Duplicate && event.message == Message::Request;
        if (event.kind == EventKind::Send || copiesRequest) {
            AttemptView& view = attempt(copiesRequest ? event.text : event.attempt);
            view.client = event.client;
            view.request = event.request;
        } else if (event.kind != EventKind::Note && attemptAt.contains(event.attempt)) {
            AttemptView& view = attempt(event.attempt);
            view.line = event.nextLine;
            view.answer = event.answer ? event.answer : view.answer;
            view.answerArrived = event.kind == EventKind::Arrive && event.message == Message::Reply;
            view.crashed = event.kind == EventKind::Crash;
            view.waitsFor =
                event.kind == EventKind::Wait ? event.statement->waitsFor : std::vector<std::string>();
        }
    }

    void playRow(const RowState& row) {
        swaps.emplace_back([this, key = std::pair(row.table, row.id), other = row]() mutable {
            const auto entry = now.rows.try_emplace(key).first;
            std::swap(entry->second, other);
            if (!entry->second.committed && !entry->second.written) {
                now.rows.erase(entry);
            }
        });
        swaps.back()();
    }

    void play(const Event& event) {
        if (event.time != now.time) {
            change(now.time) = event.time;
        }
        if (event.kind == EventKind::StoreHealth) {
            change(now.store) = parseName<StoreHealth>(event.text).value_or(StoreHealth::Up);
        }
        playClient(event);
        playAttempt(event);
        for (const RowState& row : event.rows) {
            playRow(row);
        }
        for (const auto& [intent, effect] : event.effects) {
            count(change(now.performed)[effect.operation], effect.amount, effect.currency);
        }
        for (const Violation& violation : event.violations) {
            change(now.brokenAt).try_emplace(violation.property, now.steps);
        }
        swapsBefore.push_back(swaps.size());
    }

    void forward() {
        if (now.steps + 1 == swapsBefore.size()) {
            play(trace.events[now.steps]);
        } else {
            for (std::size_t swap = swapsBefore[now.steps]; swap < swapsBefore[now.steps + 1]; ++swap) {
                swaps[swap]();
            }
        }
        ++now.steps;
    }

    void back() {
        --now.steps;
        for (std::size_t swap = swapsBefore[now.steps + 1]; swap-- > swapsBefore[now.steps];) {
            swaps[swap]();
        }
    }
};

Playback::Playback(const Trace& trace) : state_(std::make_unique<State>(trace)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const Snapshot& Playback::seek(std::size_t steps) {
    while (state_->now.steps > steps) {
        state_->back();
    }
    while (state_->now.steps < std::min(steps, state_->trace.events.size())) {
        state_->forward();
    }
    return state_->now;
}

Snapshot finalSnapshot(const Trace& trace) {
    return Playback(trace).seek(trace.events.size());
}

} // namespace idemlab
