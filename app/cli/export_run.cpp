#include "app/cli/export_run.h"

#include "app/cli/chosen_run.h"
#include "app/cli/framework/console.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {
namespace {

std::string formatNames() {
    return fmt::format("{}", fmt::join(Names<ExportFormat>::all, ", "));
}

Expected<ExportOptions> chosenOptions(const Arguments& arguments) {
    return chosenFormat(arguments).and_then([&](ExportFormat format) -> Expected<ExportOptions> {
        const bool hideOutcome = arguments.has("--hide-outcome");
        if (!arguments.has("--steps")) {
            return ExportOptions{format, std::nullopt, hideOutcome};
        }
        return parseStepRange(arguments.text("--steps")).map([&](StepRange steps) {
            return ExportOptions{format, steps, hideOutcome};
        });
    });
}

Expected<ExitStatus> exportChosen(const Arguments& arguments, const ExportPainter& paint) {
    const auto options = chosenOptions(arguments);
    if (!options) {
        return fail(options.error());
    }
    return runChosen(arguments)
        .and_then([&](const ChosenRun& run) {
            return exportRun({run.trace, run.scenario ? &*run.scenario : nullptr, run.design.get()}, *options,
                             paint);
        })
        .and_then([&](const std::string& bytes) { return writeOutput(bytes, arguments.text("--output")); })
        .map([] { return ExitStatus::Holds; });
}

} // namespace

Expected<ExportFormat> chosenFormat(const Arguments& arguments) {
    if (arguments.has("--format")) {
        return parseName<ExportFormat>(arguments.text("--format"));
    }
    if (const auto format = formatOfFile(pathFromText(arguments.text("--output")))) {
        return *format;
    }
    return fail("choose a --format: " + formatNames());
}

Command exportCommandWith(ExportPainter paint) {
    return {
        "export",
        "Write a run as a trace, a replay page, a picture or a report",
        {scenarioParameter(),
         designParameter(),
         databaseParameter(),
         {"--format", "FORMAT", formatNames() + "; by default, that of FILE's extension"},
         {"--output", "FILE", "Where to write; standard output by default"},
         {"--steps", "RANGE", "Only these steps, such as 3-12"},
         {"--hide-outcome", "", "Leave the answers, effects and verdict out of a diagram", Arity::Flag}},
        [paint = std::move(paint)](const Arguments& arguments) { return exportChosen(arguments, paint); }};
}

} // namespace idemlab
