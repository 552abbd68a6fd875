#include "core/compare/matrix.h"

#include "core/sim/simulate.h"
#include "core/trace/playback.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab {

std::string Summary::effectsText() const {
    std::vector<std::string> parts;
    for (const auto& [operation, count] : effects) {
        parts.push_back(counted(count, nameOf(operation)));
    }
    if (parts.empty()) {
        parts.emplace_back("no effect");
    }
    if (!refusals.empty()) {
        parts.push_back(fmt::format("answers {}", fmt::join(refusals, " and ")));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string Summary::verdictText() const {
    return broken.empty() ? "all hold" : fmt::format("breaks {}", fmt::join(broken.names(), ", "));
}

Summary summariseRun(const Trace& trace) {
    const Snapshot end = finalSnapshot(trace);
    Summary summary{.broken = end.broken()};
    for (const auto& [operation, tally] : end.performed) {
        summary.effects[operation] = tally.count;
    }
    for (const AttemptView& attempt : end.attempts) {
        const auto& answer = attempt.answer;
        if (answer && !answer->succeeded() && std::ranges::count(summary.refusals, answer->status) == 0) {
            summary.refusals.push_back(answer->status);
        }
    }
    return summary;
}

Expected<std::vector<std::vector<Summary>>>
runMatrix(std::vector<Scenario> scenarios, const std::vector<std::shared_ptr<const Design>>& designs,
          std::optional<DatabaseKind> database) {
    std::vector<std::vector<Summary>> rows;
    for (const auto& design : designs) {
        std::vector<Summary>& row = rows.emplace_back();
        for (Scenario& scenario : scenarios) {
            scenario.database = database.value_or(scenario.database);
            const auto trace = simulate(scenario, *design);
            if (!trace) {
                return fail(fmt::format("'{}' cannot run on {}: {}", scenario.title, design->file,
                                        trace.error().message));
            }
            row.push_back(summariseRun(*trace));
        }
    }
    return rows;
}

} // namespace idemlab
