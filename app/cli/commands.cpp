#include "app/cli/commands.h"

namespace idemlab {

std::vector<Command> allCommands() {
    // clang-format off
    return {
        runCommand(),
        checkCommand(),
        exportCommand(),
        exportPhpCommand(),
        fingerprintCommand(),
        lessonsTestCommand(),
        listCommand(),
    };
    // clang-format on
}

} // namespace idemlab
