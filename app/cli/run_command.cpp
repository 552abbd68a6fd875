#include "app/cli/account.h"
#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/export/json/json_trace.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

Expected<ExitStatus> runScenario(const Arguments& arguments) {
    const auto chosen = runChosen(arguments);
    if (!chosen) {
        return fail(chosen.error());
    }
    const Trace& trace = chosen->trace;
    const std::optional<Expectation> expect = chosen->scenario ? chosen->scenario->expect : std::nullopt;
    const std::vector<std::string> unmet = unmetExpectations(expect.value_or(Expectation()), trace);
    const bool brokeUnexpectedly = !(expect && expect->broken) && !finalSnapshot(trace).broken().empty();
    const ExitStatus status = brokeUnexpectedly || !unmet.empty() ? ExitStatus::Broken : ExitStatus::Holds;
    if (arguments.has("--json")) {
        return writeOutput(writeRunJson(trace, unmet)).map([&] { return status; });
    }
    print(fmt::format("{}{}Design {}, on {}\n\n{}\n{}", trace.title, trace.title.empty() ? "" : "\n",
                      trace.design, titleOf(trace.database), stepsText(trace), outcomeText(trace)));
    for (const std::string& difference : unmet) {
        print("UNEXPECTED " + difference + "\n");
    }
    print(expect && unmet.empty() ? "The run is as its [expect] table says.\n" : "");
    return status;
}

} // namespace

Command runCommand() {
    return {"run",
            "Play a scenario step by step, and judge it",
            {scenarioParameter(), designParameter(), databaseParameter(), jsonParameter()},
            runScenario};
}

} // namespace idemlab
