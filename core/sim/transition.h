#pragma once

#include "core/sim/world.h"

namespace idemlab {

/// One step. Attempts are named by their place in World::attempts.
namespace action {

struct Send {
    std::size_t client = 0;
};

/// The attempt's message arrives, or its worker's next operation happens.
struct Advance {
    std::size_t attempt = 0;
};

struct Drop {
    std::size_t attempt = 0;
};

struct Duplicate {
    std::size_t attempt = 0;
    int copy = 1;
};

struct Crash {
    std::size_t attempt = 0;
};

} // namespace action

using Action = std::variant<action::Send, action::Advance, action::Drop, action::Duplicate, action::Crash,
                            stage::Jump, stage::Sweep, stage::Store>;

/// Where apply() describes a step, for a caller that wants a trace.
struct StepRecord {
    Event event; // without its causes, rows and violations
    DatabaseReport database;
    std::optional<StoreOperation> operation;
    std::vector<SessionId> blockers;
};

struct StepOutcome {
    std::vector<Finding> findings;
    int effects = 0;
    bool readClock = false;
    bool inspectedToken = false;
    bool slept = false;
};

/// Whether a client would send now by itself: it has no final answer, and its policy lets it.
[[nodiscard]] bool wouldSend(const Cast& cast, const World& world, std::size_t client);

[[nodiscard]] bool isEnabled(const Cast& cast, const World& world, const Action& action);

/// The one transition function, for the simulator and the search alike. The action must be enabled.
StepOutcome apply(const Cast& cast, World& world, const Action& action, StepRecord* record = nullptr);

} // namespace idemlab
