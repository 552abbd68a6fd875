#include "app/cli/commands.h"

namespace idemlab {

std::vector<Command> allCommands() {
    // clang-format off
    return {
        runCommand(),
        exportCommand(),
        fingerprintCommand(),
        listCommand(),
    };
    // clang-format on
}

} // namespace idemlab
