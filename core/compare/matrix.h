#pragma once

#include "core/sim/scenario.h"
#include "core/trace/trace.h"

namespace idemlab {

/// How a run ends, in brief.
struct Summary {
    std::map<Operation, std::int64_t> effects;
    PropertySet broken;
    std::vector<int> refusals; // the statuses other than 2xx that workers sent, each once

    /// Such as "2 charges" or "1 charge, answers 409".
    [[nodiscard]] std::string effectsText() const;
    /// Such as "breaks once, same-reply" or "all hold".
    [[nodiscard]] std::string verdictText() const;
};

[[nodiscard]] Summary summariseRun(const Trace& trace);

/// Every scenario on every design: a row for each design, and in it a cell for each scenario.
/// With no database given, each scenario keeps its own.
[[nodiscard]] Expected<std::vector<std::vector<Summary>>>
runMatrix(std::vector<Scenario> scenarios, const std::vector<std::shared_ptr<const Design>>& designs,
          std::optional<DatabaseKind> database);

} // namespace idemlab
