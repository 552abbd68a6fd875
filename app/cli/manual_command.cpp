#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "app/cli/framework/manual.h"
#include "core/export/formats/formats.h"
#include "core/sim/library.h"

#include <algorithm>

namespace idemlab {
namespace {

std::vector<std::string> builtInNames(const std::vector<BuiltIn>& builtIns) {
    std::vector<std::string> names;
    std::ranges::transform(builtIns, std::back_inserter(names), &BuiltIn::name);
    return names;
}

template <typename Enum>
std::vector<std::string> enumNames() {
    return {Names<Enum>::all.begin(), Names<Enum>::all.end()};
}

Expected<ExitStatus> printManual(const Arguments& arguments) {
    const std::string text =
        arguments.has("--completion")
            ? bashCompletion(allCommands(), {{"SCENARIO", builtInNames(builtInScenarios())},
                                             {"DESIGN", builtInNames(builtInDesigns())},
                                             {"DATABASE", enumNames<DatabaseKind>()},
                                             {"FORMAT", enumNames<ExportFormat>()}})
            : manPage(allCommands());
    return writeOutput(text, arguments.text("--output")).map([] { return ExitStatus::Holds; });
}

} // namespace

Command manualCommand() {
    return {
        "manual",
        "Write the man page, or the shell completion",
        {{"--completion", "", "Write the completion script for bash, which zsh can load too", Arity::Flag},
         {"--output", "FILE", "Where to write; standard output by default"}},
        printManual};
}

} // namespace idemlab
