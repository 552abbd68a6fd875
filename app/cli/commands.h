#pragma once

#include "app/cli/framework/command.h"

namespace idemlab {

/// In the order that --help lists them.
[[nodiscard]] std::vector<Command> allCommands();

[[nodiscard]] Command runCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command exportCommand();
[[nodiscard]] Command exportPhpCommand();
[[nodiscard]] Command serveCommand();
[[nodiscard]] Command verifyCommand();
[[nodiscard]] Command gradeCommand();
[[nodiscard]] Command fingerprintCommand();
[[nodiscard]] Command lessonsTestCommand();
[[nodiscard]] Command lessonsPackCommand();
[[nodiscard]] Command listCommand();
[[nodiscard]] Command manualCommand();

} // namespace idemlab
