#include "core/trace/playback.h"

#include "core/trace/history.h"

#include <limits>
#include <unordered_set>

namespace idemlab {
namespace {

/// The steps whose events make up a client's view.
struct ClientSteps {
    std::optional<std::size_t> last;
    std::optional<std::size_t> reply;
    int sent = 0;
};

struct AttemptSteps {
    std::size_t start = 0;
    std::optional<std::size_t> last;
    std::optional<std::size_t> answer;
};

/// One of an event's rows or, with no step, one that the run starts with.
struct RowPlace {
    std::optional<std::size_t> step;
    std::size_t position = 0;
};

class TallyHistory {
public:
    void count(std::size_t steps, Operation operation, std::int64_t amount, const std::string& currency) {
        counts_[operation].set(steps, counts_[operation].latest() + 1);
        if (amount > 0) {
            History<std::int64_t>& total = amounts_[{operation, currency}];
            const std::int64_t room = std::numeric_limits<std::int64_t>::max() - total.latest();
            total.set(steps, total.latest() + std::min(amount, room));
        }
    }

    [[nodiscard]] std::map<Operation, Tally> after(std::size_t steps) const {
        std::map<Operation, Tally> tallies;
        for (const auto& [operation, history] : counts_) {
            if (const auto count = history.after(steps)) {
                tallies[operation].count = *count;
            }
        }
        for (const auto& [kind, history] : amounts_) {
            if (const auto total = history.after(steps)) {
                tallies[kind.first].amounts[kind.second] = *total;
            }
        }
        return tallies;
    }

private:
    std::map<Operation, History<std::int64_t>> counts_;
    std::map<std::pair<Operation, std::string>, History<std::int64_t>> amounts_;
};

} // namespace

PropertySet Snapshot::broken() const {
    PropertySet set;
    for (const auto& [property, step] : brokenAt) {
        set.add(property);
    }
    return set;
}

/// Reads each event once, and notes only which steps concern whom. A view is copied from the events when a
/// seek ends, so the steps in between cost next to nothing.
struct Playback::State {
    using RowName = std::pair<std::size_t, std::int64_t>;

    const Trace& trace;
    Snapshot now;
    std::size_t read = 0;
    Roster<std::string, ClientSteps> clients;
    Roster<std::string, AttemptSteps> attempts;
    Roster<RowName, RowPlace, std::map<RowName, std::size_t>> rows;
    std::unordered_set<std::string> startedIntents;
    TallyHistory intended;
    TallyHistory performed;
    History<StoreHealth> store;
    std::map<Property, std::size_t> brokenAt;

    explicit State(const Trace& played) : trace(played) {
        for (const TraceClient& each : trace.clients) {
            clients.change(each.name, 0, [](ClientSteps&) {});
        }
        readRows(trace.initialRows, std::nullopt);
    }

    void readRows(const std::vector<RowState>& states, std::optional<std::size_t> step) {
        for (std::size_t position = 0; position < states.size(); ++position) {
            rows.change({states[position].table, states[position].id}, step ? *step + 1 : 0,
                        [&](RowPlace& place) { place = {step, position}; });
        }
    }

    void readClient(const Event& event, std::size_t step) {
        const bool sends = event.kind == EventKind::Send;
        if (!event.belief && !sends) {
            return;
        }
        const std::size_t position = clients.change(event.client, step + 1, [&](ClientSteps& steps) {
            steps = {step, sends ? steps.reply : step, steps.sent + (sends ? 1 : 0)};
        });
        const std::string& intent =
            position < trace.clients.size() ? trace.clients[position].intent : event.client;
        if (sends && event.request && event.request->operation != Operation::Read &&
            startedIntents.insert(intent).second) {
            intended.count(step + 1, event.request->operation, event.request->amount,
                           event.request->currency);
        }
    }

    void readAttempt(const Event& event, std::size_t step) {
        const bool copiesRequest = event.kind == EventKind::Duplicate && event.message == Message::Request;
        if (event.kind == EventKind::Send || copiesRequest) {
            attempts.change(copiesRequest ? event.text : event.attempt, step + 1,
                            [&](AttemptSteps& steps) { steps.start = step; });
        } else if (event.kind != EventKind::Note && attempts.has(event.attempt)) {
            attempts.change(event.attempt, step + 1, [&](AttemptSteps& steps) {
                steps = {steps.start, step, event.answer ? step : steps.answer};
            });
        }
    }

    /// Gives how many steps there are to play, up to that number.
    std::size_t readUpTo(std::size_t steps) {
        for (steps = std::min(steps, trace.events.size()); read < steps; ++read) {
            const Event& event = trace.events[read];
            if (event.kind == EventKind::StoreHealth) {
                store.set(read + 1, parseName<StoreHealth>(event.text).value_or(StoreHealth::Up));
            }
            readClient(event, read);
            readAttempt(event, read);
            readRows(event.rows, read);
            for (const auto& [intent, effect] : event.effects) {
                performed.count(read + 1, effect.operation, effect.amount, effect.currency);
            }
            for (const Violation& violation : event.violations) {
                brokenAt.try_emplace(violation.property, read);
            }
        }
        return steps;
    }

    [[nodiscard]] ClientView viewOf(const std::string& name, const ClientSteps& steps) const {
        ClientView view{.name = name, .sent = steps.sent};
        if (steps.last) {
            view.belief = trace.events[*steps.last].belief.value_or(Belief::Unknown);
            view.waiting = trace.events[*steps.last].kind == EventKind::Send;
        }
        view.lastReply = steps.reply ? trace.events[*steps.reply].response : std::nullopt;
        return view;
    }

    [[nodiscard]] AttemptView viewOf(const std::string& name, const AttemptSteps& steps) const {
        const Event& start = trace.events[steps.start];
        AttemptView view{name, start.client, start.request,
                         steps.answer ? trace.events[*steps.answer].answer : std::nullopt};
        if (steps.last) {
            const Event& last = trace.events[*steps.last];
            view.line = last.nextLine;
            view.answerArrived = last.kind == EventKind::Arrive && last.message == Message::Reply;
            view.crashed = last.kind == EventKind::Crash;
            view.waitsFor =
                last.kind == EventKind::Wait ? last.statement->waitsFor : std::vector<std::string>();
        }
        return view;
    }

    template <typename Members, typename View>
    void show(Members& members, std::vector<View>& views) {
        views.resize(members.countAfter(now.steps));
        members.moveTo(now.steps, [&](std::size_t position, const std::string& name, const auto& steps) {
            if (steps) {
                views[position] = viewOf(name, *steps);
            }
        });
    }

    void showRow(const RowName& name, const std::optional<RowPlace>& place) {
        const RowState* const row =
            place ? &(place->step ? trace.events[*place->step].rows : trace.initialRows)[place->position]
                  : nullptr;
        if (row != nullptr && (row->committed || row->written)) {
            now.rows[name] = *row;
        } else {
            now.rows.erase(name);
        }
    }
};

Playback::Playback(const Trace& trace) : state_(std::make_unique<State>(trace)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const Snapshot& Playback::seek(std::size_t steps) {
    State& state = *state_;
    Snapshot& now = state.now;
    now.steps = state.readUpTo(steps);
    now.time = now.steps == 0 ? 0 : state.trace.events[now.steps - 1].time;
    now.store = state.store.after(now.steps).value_or(StoreHealth::Up);
    now.intended = intendedAfter(now.steps);
    now.performed = performedAfter(now.steps);
    state.show(state.clients, now.clients);
    state.show(state.attempts, now.attempts);
    state.rows.moveTo(now.steps,
                      [&](std::size_t, const auto& name, const auto& place) { state.showRow(name, place); });
    now.brokenAt = state.brokenAt;
    std::erase_if(now.brokenAt, [&](const auto& broken) { return broken.second >= now.steps; });
    return now;
}

std::map<Operation, Tally> Playback::intendedAfter(std::size_t steps) const {
    return state_->intended.after(state_->readUpTo(steps));
}

std::map<Operation, Tally> Playback::performedAfter(std::size_t steps) const {
    return state_->performed.after(state_->readUpTo(steps));
}

Snapshot finalSnapshot(const Trace& trace) {
    return Playback(trace).seek(trace.events.size());
}

} // namespace idemlab
