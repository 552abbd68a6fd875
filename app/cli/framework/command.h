#pragma once

#include "core/values/error.h"

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace idemlab {

enum class ExitStatus { Holds = 0, Broken = 1, BadInput = 2, Unfinished = 3 };

enum class Arity { Flag, Optional, Required, Any, AtLeastOne };

/// "--design" names an option, and "SCENARIO" a positional argument.
struct Parameter {
    std::string name;
    std::string valueName; // such as "FILE"; empty for a flag or a positional argument
    std::string help;
    Arity arity = Arity::Optional;
};

/// What the user gave, by parameter name.
class Arguments {
public:
    [[nodiscard]] bool has(const std::string& name) const { return given.contains(name); }
    [[nodiscard]] std::string text(const std::string& name, const std::string& otherwise = {}) const;
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
    [[nodiscard]] Expected<std::int64_t> integer(const std::string& name, std::int64_t otherwise,
                                                 std::int64_t least, std::int64_t most) const;

    std::map<std::string, std::vector<std::string>> given;
};

/// An Error that `run` returns goes to standard error, with exit status 2.
struct Command {
    std::string name; // two words for a nested command, such as "lessons test"
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<Expected<ExitStatus>(const Arguments&)> run;
};

/// What followed the program's name, in UTF-8. It needs a QCoreApplication.
[[nodiscard]] std::vector<std::string> programArguments();

/// Parses the arguments (without the program's name), and runs the command that they name.
[[nodiscard]] ExitStatus dispatch(const std::vector<Command>& commands, std::vector<std::string> arguments);

} // namespace idemlab
