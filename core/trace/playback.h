#pragma once

#include "core/trace/trace.h"

#include <map>

namespace idemlab {

/// How many of one kind of effect, and for how much in each currency.
struct Tally {
    std::int64_t count = 0;
    std::map<std::string, std::int64_t> amounts;
    bool operator==(const Tally&) const = default;
};

struct ClientView {
    std::string name;
    Belief belief = Belief::Unknown;
    int sent = 0;
    bool waiting = false;              // it has heeded no reply to its newest attempt
    std::optional<Response> lastReply; // the last that it heeded
    bool operator==(const ClientView&) const = default;
};

struct AttemptView {
    std::string name;
    std::string client;
    std::optional<RequestSummary> request;
    std::optional<Response> answer; // nothing while the worker has not answered
    bool answerArrived = false;
    bool crashed = false;
    int line = 0; // where its worker stands; 0 if none is running
    std::vector<std::string> waitsFor;
    bool operator==(const AttemptView&) const = default;
};

/// What the panels show after some number of steps. It is made from events alone.
struct Snapshot {
    std::size_t steps = 0;
    std::int64_t time = 0;
    StoreHealth store = StoreHealth::Up;
    std::map<Operation, Tally> intended; // intents that a client has started
    std::map<Operation, Tally> performed;
    std::vector<ClientView> clients;
    std::vector<AttemptView> attempts;                             // in the order sent
    std::map<std::pair<std::size_t, std::int64_t>, RowState> rows; // by table, then oldest first
    std::map<Property, std::size_t> brokenAt;

    [[nodiscard]] PropertySet broken() const;
    bool operator==(const Snapshot&) const = default;
};

/// Moves through a trace. A move costs what has changed between its two ends.
class Playback {
public:
    /// The trace must outlive the playback. Events may be appended to it.
    explicit Playback(const Trace& trace);
    Playback(Playback&& other) noexcept;
    Playback& operator=(Playback&& other) noexcept;
    ~Playback();

    /// The state after the first `steps` steps. The reference lasts until the next call.
    const Snapshot& seek(std::size_t steps);

    /// These parts of a snapshot can be had without moving.
    [[nodiscard]] std::map<Operation, Tally> intendedAfter(std::size_t steps) const;
    [[nodiscard]] std::map<Operation, Tally> performedAfter(std::size_t steps) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

[[nodiscard]] Snapshot finalSnapshot(const Trace& trace);

} // namespace idemlab
