#include "core/trace/playback.h"

#include <functional>
#include <limits>
#include <tuple>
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
    std::unordered_map<std::string, std::size_t> clientAt;
    std::unordered_map<std::string, std::size_t> attemptAt;
    std::unordered_set<std::string> startedIntents;
    std::vector<std::function<void()>> undo;
    std::vector<std::size_t> undoSizeBefore; // for each step played

    explicit State(const Trace& played) : trace(played) {
        for (const TraceClient& each : trace.clients) {
            client(each.name);
        }
        for (const RowState& row : trace.initialRows) {
            now.rows[{row.table, row.id}] = row;
        }
    }

    /// For a member whose address does not change.
    template <typename T>
    T& change(T& member) {
        undo.emplace_back([&member, old = member] { member = old; });
        return member;
    }

    template <typename View>
    View& changeNamed(std::vector<View>& views, std::unordered_map<std::string, std::size_t>& positions,
                      const std::string& name) {
        const auto [entry, isNew] = positions.try_emplace(name, views.size());
        const std::size_t at = entry->second;
        if (isNew) {
            views.push_back({.name = name});
            undo.emplace_back([&views, &positions] {
                positions.erase(views.back().name);
                views.pop_back();
            });
        } else {
            undo.emplace_back([&views, at, old = views[at]] { views[at] = old; });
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
            undo.emplace_back([this, intent] { startedIntents.erase(intent); });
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
        } else if (const auto known = attemptAt.find(event.attempt);
                   event.kind != EventKind::Note && known != attemptAt.end()) {
            AttemptView& view = now.attempts[known->second];
            // Most steps are these, and copying the whole view with its request would be most of their cost.
            undo.emplace_back(
                [this, at = known->second,
                 old = std::tuple(view.line, view.answer, view.answerArrived, view.crashed, view.waitsFor)] {
                    AttemptView& changed = now.attempts[at];
                    std::tie(changed.line, changed.answer, changed.answerArrived, changed.crashed,
                             changed.waitsFor) = old;
                });
            view.line = event.nextLine;
            view.answer = event.answer ? event.answer : view.answer;
            view.answerArrived = event.kind == EventKind::Arrive && event.message == Message::Reply;
            view.crashed = event.kind == EventKind::Crash;
            view.waitsFor =
                event.kind == EventKind::Wait ? event.statement->waitsFor : std::vector<std::string>();
        }
    }

    void playRow(const RowState& row) {
        const std::pair key(row.table, row.id);
        const auto put = [this, key](const RowState& state) {
            if (state.committed || state.written) {
                now.rows[key] = state;
            } else {
                now.rows.erase(key);
            }
        };
        const auto found = now.rows.find(key);
        undo.emplace_back([put, old = found == now.rows.end() ? RowState() : found->second] { put(old); });
        put(row);
    }

    void forward() {
        const Event& event = trace.events[now.steps];
        undoSizeBefore.push_back(undo.size());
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
        ++now.steps;
    }

    void back() {
        for (; undo.size() > undoSizeBefore.back(); undo.pop_back()) {
            undo.back()();
        }
        undoSizeBefore.pop_back();
        --now.steps;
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
