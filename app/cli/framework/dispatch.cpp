#include "app/cli/framework/command.h"
#include "app/cli/framework/console.h"
#include "app/cli/framework/manual.h"
#include "core/values/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace idemlab {
namespace {

CLI::App* addCommand(CLI::App& root, const Command& command) {
    CLI::App* parent = &root;
    const std::size_t space = command.name.find(' ');
    if (space != std::string::npos) {
        const std::string group = command.name.substr(0, space);
        const auto existing =
            root.get_subcommands([&](const CLI::App* app) { return app->get_name() == group; });
        parent = existing.empty() ? root.add_subcommand(group, "Work with " + group) : existing.front();
    }
    CLI::App* const app = parent->add_subcommand(command.name.substr(space + 1), command.summary);
    for (const Parameter& parameter : command.parameters) {
        if (parameter.arity == Arity::Flag) {
            app->add_flag(parameter.name, parameter.help);
            continue;
        }
        CLI::Option* const option = app->add_option(parameter.name, parameter.help);
        option->type_name(parameter.valueName);
        option->required(parameter.arity == Arity::Required || parameter.arity == Arity::AtLeastOne);
        if (parameter.arity == Arity::Any || parameter.arity == Arity::AtLeastOne) {
            option->take_all();
            if (!parameter.name.starts_with('-')) {
                option->expected(1, -1)->allow_extra_args();
            }
        }
    }
    return app;
}

const CLI::App& innermost(const CLI::App& app) {
    return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands().front());
}

/// Names the first argument that nothing took, and what it may have been meant as.
std::string strayArgument(const CLI::App& root) {
    const CLI::App& app = innermost(root);
    const std::string stray = root.remaining(true).front();
    std::vector<std::string> known;
    if (stray.starts_with('-')) {
        for (const CLI::Option* option :
             app.get_options([](const CLI::Option* each) { return each->nonpositional(); })) {
            known.push_back(option->get_name());
        }
        return fmt::format("unknown option '{}'. {}", stray,
                           suggestion(stray.substr(0, stray.find('=')), known));
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    return known.empty() ? fmt::format("'{}' is one argument too many. See --help", stray)
                         : fmt::format("unknown command '{}'. {}", stray, suggestion(stray, known));
}

ExitStatus refuse(const Error& error) {
    printError((error.file.empty() ? "idemlab: " : "") + error.describe() + "\n");
    return ExitStatus::BadInput;
}

} // namespace

ExitStatus dispatch(const std::vector<Command>& commands, std::vector<std::string> arguments) {
    CLI::App root(std::string{programSummary}, "idemlab");
    root.set_version_flag("--version", "idemlab " IDEMLAB_VERSION);
    root.footer(std::string(exitStatusSummary));
    root.require_subcommand(0, 1);
    std::map<const CLI::App*, const Command*> commandOf;
    for (const Command& command : commands) {
        commandOf[addCommand(root, command)] = &command;
    }
    try {
        std::ranges::reverse(arguments);
        root.parse(arguments);
    } catch (const CLI::Success& success) {
        root.exit(success);
        return ExitStatus::Holds;
    } catch (const CLI::ParseError& error) {
        return refuse({root.remaining(true).empty() ? std::string(error.what()) + ". See --help"
                                                    : strayArgument(root)});
    }
    const CLI::App& chosen = innermost(root);
    if (!commandOf.contains(&chosen)) {
        printError(chosen.help());
        return ExitStatus::BadInput;
    }
    const Command& command = *commandOf.at(&chosen);
    Arguments given;
    for (const Parameter& parameter : command.parameters) {
        if (const CLI::Option* const option = chosen.get_option(parameter.name); option->count() > 0) {
            given.given[parameter.name] = option->results();
        }
    }
    const Expected<ExitStatus> status = command.run(given);
    if (const auto flushed = flushOutput(); !status || !flushed) {
        return refuse(status ? flushed.error() : status.error());
    }
    return *status;
}

} // namespace idemlab
