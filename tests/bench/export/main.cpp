// Simulates a run of over 10,000 steps on each database, and exports it to each text format.

#include "core/export/formats/formats.h"
#include "core/export/json/json_trace.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "tests/bench/long_scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace idemlab;

/// `work` gives the size of what it made, in `unit`.
void report(std::string_view name, std::string_view unit, const std::function<std::size_t()>& work) {
    std::array<double, 5> times{};
    std::size_t size = 0;
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        size = work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    fmt::print("{:<26} {:>7.0f} ms {:>10} {}\n", name, times[times.size() / 2], size, unit);
}

} // namespace

int main() {
    const Scenario scenario = longScenario(1350);
    const auto design = loadDesign("reference").value();
    for (const DatabaseKind database : allOf<DatabaseKind>()) {
        Scenario variant = scenario;
        variant.database = database;
        report(nameOf(database), "steps", [&] { return simulate(variant, *design).value().events.size(); });
    }
    const Trace trace = simulate(scenario, *design).value();
    for (const ExportFormat format : allOf<ExportFormat>()) {
        if (!factsOf(format).isPainted) {
            report(nameOf(format), "bytes", [&] {
                return exportRun({trace, &scenario, design.get()}, {format}, nullptr).value().size();
            });
        }
    }
    const std::string json = writeJsonTrace(trace, scenario, *design);
    report("reopening the json", "steps",
           [&] { return readJsonTrace(json, "long.json").value().trace.events.size(); });
}
