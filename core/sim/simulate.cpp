#include "core/sim/simulate.h"

#include "core/sim/director.h"
#include "core/sim/play_out.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

constexpr std::size_t maxRunSteps = 200'000;

struct RunTooLong {};

} // namespace

Expected<Trace> simulate(const Scenario& scenario, const Design& design) {
    if (const auto mistake = findStageMistake(scenario)) {
        return fail(fmt::format("direction {}: {}", mistake->direction + 1, mistake->message));
    }
    const auto cast = makeCast(scenario, design);
    if (!cast) {
        return fail(cast.error());
    }
    World world(**cast);
    Recorder recorder(**cast, world, scenario.title);
    const auto checkLength = [&] {
        if (recorder.trace().events.size() > maxRunSteps) {
            throw RunTooLong();
        }
    };
    for (const auto& [table, rows] : scenario.rows) {
        if (!findTable(design.schema, table)) {
            recorder.note(
                fmt::format("The design has no table '{}', so the scenario's rows for it are left out.",
                            shortened(table, 60)));
        }
    }
    try {
        Director director(**cast, world, recorder);
        for (std::size_t position = 0; position < scenario.stage.size(); ++position) {
            checkLength();
            recorder.follow(position);
            std::visit([&](const auto& direction) { director.follow(direction); }, scenario.stage[position]);
        }
        recorder.follow(std::nullopt);
        const std::vector<Finding> findings = playOut(**cast, world, [&](const Action& action) {
            checkLength();
            return recorder.take(action);
        });
        recorder.note("The run is over.", {}, findings);
    } catch (const RunTooLong&) {
        return fail(fmt::format("the run is longer than the limit of {} steps", maxRunSteps));
    }
    return recorder.release();
}

} // namespace idemlab
