#include "core/compare/matrix.h"

#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "core/trace/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {

std::string Summary::effectsText() const {
    std::vector<std::string> parts;
    for (const auto& [operation, count] : effects) {
        parts.push_back(countedEffects(count, operation));
    }
    if (parts.empty()) {
        parts.push_back(translate("Matrix", "no effect"));
    }
    if (!refusals.empty()) {
        std::vector<std::string> statuses;
        std::ranges::transform(refusals, std::back_inserter(statuses),
                               [](int status) { return std::to_string(status); });
        parts.push_back(translate("Matrix", "answers %1").arg(joinedWithAnd(statuses)));
    }
    return joinedWith(", ", parts);
}

std::string Summary::verdictText() const {
    return broken.empty() ? translate("Matrix", "all hold")
                          : translate("Matrix", "breaks %1").arg(joinedWith(", ", broken.names()));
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
