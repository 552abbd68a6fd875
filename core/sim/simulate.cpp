#include "core/sim/simulate.h"

#include "core/sim/director.h"
#include "core/sim/play_out.h"
#include "core/values/phrase.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

constexpr std::size_t maxRunSteps = 200'000;
constexpr std::size_t maxOpenAttempts = 10'000;
constexpr std::size_t maxOpenTransactions = 1000; // ten times the connections that PostgreSQL allows
constexpr std::size_t maxRunMebibytes = 128;

struct RunTooLarge {
    std::string limit;
};

/// The parts of an event whose size a scenario or a design can make large.
std::size_t textIn(const Event& event) {
    std::size_t bytes = event.request ? event.request->body.size() : 0;
    bytes += event.response ? event.response->body.size() : 0;
    bytes += event.answer ? event.answer->body.size() : 0;
    bytes += event.statement ? event.statement->waitsFor.size() * sizeof(std::string) : 0;
    for (const RowState& row : event.rows) {
        bytes += (row.lockedBy.size() + row.staleFor.size()) * sizeof(std::string);
        if (const std::optional<Row>& cells = row.written ? row.written : row.committed) {
            for (const Value& cell : *cells) {
                bytes += cell.isString() ? cell.asString().size() : sizeof(Value);
            }
        }
    }
    for (const Variable& variable : event.variables) {
        bytes += variable.name.size() + variable.value.size();
    }
    for (const LogLine& log : event.logs) {
        bytes += log.text.size();
    }
    return bytes;
}

/// Stops a run that has grown past a limit.
class RunMeter {
public:
    void check(const Trace& trace, const World& world) {
        for (; counted_ < trace.events.size(); ++counted_) {
            bytes_ += textIn(trace.events[counted_]);
        }
        if (counted_ > maxRunSteps) {
            throw RunTooLarge{fmt::format("{} steps", maxRunSteps)};
        }
        if (world.attempts.size() > maxOpenAttempts) {
            throw RunTooLarge{fmt::format("{} attempts open at once", maxOpenAttempts)};
        }
        if (world.commons.database.openTransactions() > maxOpenTransactions) {
            throw RunTooLarge{fmt::format("{} transactions open at once", maxOpenTransactions)};
        }
        if (bytes_ > maxRunMebibytes << 20U) {
            throw RunTooLarge{fmt::format("{} MiB of text", maxRunMebibytes)};
        }
    }

private:
    std::size_t counted_ = 0;
    std::size_t bytes_ = 0;
};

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
    RunMeter meter;
    for (const auto& [table, rows] : scenario.rows) {
        if (!findTable(design.schema, table)) {
            recorder.note(
                translate("Note", "The design has no table '%1', so the scenario's rows for it are left out.")
                    .arg(shortened(table, 60)));
        }
    }
    try {
        Director director(**cast, world, recorder);
        for (std::size_t position = 0; position < scenario.stage.size(); ++position) {
            meter.check(recorder.trace(), world);
            recorder.follow(position);
            std::visit([&](const auto& direction) { director.follow(direction); }, scenario.stage[position]);
        }
        recorder.follow(std::nullopt);
        const std::vector<Finding> findings = playOut(**cast, world, [&](const Action& action) {
            meter.check(recorder.trace(), world);
            return recorder.take(action);
        });
        recorder.note(translate("Note", "The run is over."), {}, findings);
    } catch (const RunTooLarge& large) {
        return fail("the run is larger than the limit of " + large.limit);
    }
    return recorder.release();
}

} // namespace idemlab
