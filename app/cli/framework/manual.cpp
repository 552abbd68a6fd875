#include "app/cli/framework/manual.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace idemlab {
namespace {

bool isOption(const Parameter& parameter) {
    return parameter.name.starts_with('-');
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text) {
        escaped += c == '\\' ? "\\e" : (c == '-' ? "\\-" : std::string(1, c));
    }
    return escaped;
}

std::string usageOf(const Command& command) {
    std::string usage = "idemlab " + command.name;
    for (const Parameter& parameter : command.parameters) {
        const bool isRequired = parameter.arity == Arity::Required || parameter.arity == Arity::AtLeastOne;
        const bool repeats = parameter.arity == Arity::Any || parameter.arity == Arity::AtLeastOne;
        if (!isOption(parameter)) {
            usage += fmt::format(fmt::runtime(isRequired ? " {}{}" : " [{}{}]"), parameter.name,
                                 repeats ? "..." : "");
        }
    }
    return usage;
}

} // namespace

std::string manPage(const std::vector<Command>& commands) {
    std::string page =
        fmt::format(".TH IDEMLAB 1\n.SH NAME\nidemlab \\- a simulator that teaches idempotency keys\n"
                    ".SH SYNOPSIS\n.B idemlab\n.I COMMAND\n.RI [ ARGUMENT ...]\n"
                    ".SH DESCRIPTION\n{}\n.PP\n{}\n.SH COMMANDS\n",
                    programSummary, exitStatusSummary);
    for (const Command& command : commands) {
        page += fmt::format(".SS {}\n{}.\n", roff(usageOf(command)), roff(command.summary));
        for (const Parameter& parameter : command.parameters) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(parameter.name),
                                roff(parameter.valueName), roff(parameter.help));
        }
    }
    return page + ".SH SEE ALSO\n.BR idemlab\\-gui (1),\nand the manual in /usr/share/doc/idemlab.\n";
}

std::string bashCompletion(const std::vector<Command>& commands,
                           const std::map<std::string, std::vector<std::string>>& choices) {
    const auto wordsFor = [&](const std::string& value) {
        return choices.contains(value) ? fmt::format("{}", fmt::join(choices.at(value), " ")) : "";
    };
    std::map<std::string, std::set<std::string>> nextWords;
    std::string cases;
    for (const Command& command : commands) {
        const std::size_t space = command.name.find(' ');
        nextWords[""].insert(command.name.substr(0, space));
        if (space != std::string::npos) {
            nextWords[command.name.substr(0, space + 1)].insert(command.name.substr(space + 1));
        }
        std::string offered = "--help";
        for (const Parameter& parameter : command.parameters) {
            offered += " " + (isOption(parameter) ? parameter.name : wordsFor(parameter.name));
            if (isOption(parameter) && parameter.arity != Arity::Flag) {
                cases += fmt::format("    '{} '*'{} ') words='{}' ;;\n", command.name, parameter.name,
                                     wordsFor(parameter.valueName));
            }
        }
        cases += fmt::format("    '{} '*) words='{}' ;;\n", command.name, offered);
    }
    for (const auto& [typed, words] : nextWords) {
        cases += fmt::format("    '{}') words='{}' ;;\n", typed, fmt::join(words, " "));
    }
    return R"(_idemlab() {
    local typed='' words='' i
    for ((i = 1; i < COMP_CWORD; i++)); do typed+="${COMP_WORDS[i]} "; done
    case $typed in
)" + cases +
           R"(    esac
    COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _idemlab idemlab
)";
}

} // namespace idemlab
