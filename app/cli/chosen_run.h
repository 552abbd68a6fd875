#pragma once

#include "app/cli/framework/command.h"
#include "core/sim/scenario.h"
#include "core/trace/trace.h"

namespace idemlab {

[[nodiscard]] Parameter scenarioParameter(Arity arity = Arity::Required);
[[nodiscard]] Parameter designParameter();
[[nodiscard]] Parameter databaseParameter();
[[nodiscard]] Parameter jsonParameter();

/// What SCENARIO, --design and --database name together.
struct ChosenRun {
    std::optional<Scenario> scenario; // nothing for a live trace, which has no design either
    std::shared_ptr<const Design> design;
    Trace trace;
};

/// Loads the scenario and the design, and leaves the trace empty unless it is a live one.
[[nodiscard]] Expected<ChosenRun> loadChosen(const Arguments& arguments);
/// Loads and simulates.
[[nodiscard]] Expected<ChosenRun> runChosen(const Arguments& arguments);

} // namespace idemlab
