#include "app/cli/commands.h"

namespace idemlab {

std::vector<Command> allCommands() {
    // clang-format off
    return {
        runCommand(),
        checkCommand(),
        compareCommand(),
        exportCommand(),
        exportPhpCommand(),
        serveCommand(),
        verifyCommand(),
        gradeCommand(),
        fingerprintCommand(),
        lessonsTestCommand(),
        lessonsPackCommand(),
        listCommand(),
        manualCommand(),
    };
    // clang-format on
}

} // namespace idemlab
