#pragma once

#include "core/editing/faults.h"
#include "core/editing/order.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"

#include <QStringList>

namespace idemlab::editing {

/// A scenario that is played again after each edit, as the window does.
struct Desk {
    explicit Desk(const std::string& designName, Scenario start = blankScenario())
        : scenario(std::move(start)), design(loadDesign(designName).value()),
          trace(simulate(scenario, *design).value()) {}

    [[nodiscard]] Run run() const { return {scenario, trace}; }

    void apply(Expected<Edit> made) {
        Edit edit = std::move(made).value();
        removeSpentDirections(edit, run(), simulate(edit.scenario, *design).value());
        scenario = std::move(edit.scenario);
        trace = simulate(scenario, *design).value();
    }

    [[nodiscard]] std::int64_t charges() const {
        return finalSnapshot(trace).performed[Operation::Charge].count;
    }

    [[nodiscard]] QStringList directions() const {
        QStringList lines;
        for (const Direction& direction : scenario.stage) {
            lines << QString::fromStdString(directionText(direction)).remove('"').remove("{ ").remove(" }");
        }
        return lines;
    }

    [[nodiscard]] std::size_t arrival(const std::string& attempt, Message message) const {
        return findStep(
                   trace, 0,
                   [&](const Event& event) { return event.attempt == attempt && delivers(event, message); })
            .value();
    }

    Scenario scenario;
    std::shared_ptr<const Design> design;
    Trace trace;
};

} // namespace idemlab::editing
