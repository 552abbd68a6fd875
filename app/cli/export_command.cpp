#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/export/json/json_trace.h"

namespace idemlab {
namespace {

Expected<ExitStatus> exportRun(const Arguments& arguments) {
    if (lowerCase(arguments.text("--format")) != "json") {
        return fail("unknown format. " + suggestion(arguments.text("--format"), {"json"}));
    }
    return runChosen(arguments)
        .and_then([&](const ChosenRun& run) {
            const std::string json = run.scenario ? writeJsonTrace(run.trace, *run.scenario, *run.design)
                                                  : writeJsonTrace(run.trace);
            return writeOutput(json, arguments.text("--output"));
        })
        .map([] { return ExitStatus::Holds; });
}

} // namespace

Command exportCommand() {
    return {"export",
            "Write a run as a trace",
            {scenarioParameter(),
             designParameter(),
             databaseParameter(),
             {"--format", "FORMAT", "json", Arity::Required},
             {"--output", "FILE", "Where to write; standard output by default"}},
            exportRun};
}

} // namespace idemlab
