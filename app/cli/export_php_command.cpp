#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/php/php_app.h"
#include "core/sim/library.h"

namespace idemlab {
namespace {

Expected<ExitStatus> exportPhp(const Arguments& arguments) {
    const Path folder = pathFromText(arguments.text("DIR"));
    const Existing existing = arguments.has("--force") ? Existing::Replace : Existing::Keep;
    return loadDesign(arguments.text("DESIGN"))
        .and_then([&](const auto& design) { return exportPhpApp(*design, folder, existing); })
        .map([&] {
            print("Wrote the app to " + pathText(folder) +
                  ".\nStart the provider and the app, then check it, each in a terminal of its own:\n\n" +
                  phpAppCommands(folder));
            return ExitStatus::Holds;
        });
}

} // namespace

Command exportPhpCommand() {
    return {"export-php",
            "Write a small PHP app that runs a design on a real database",
            {{"DESIGN", "", "A built-in name or a path", Arity::Required},
             {"DIR", "", "The folder for the app", Arity::Required},
             {"--force", "", "Replace the files of an earlier export; its records stay", Arity::Flag}},
            exportPhp};
}

} // namespace idemlab
