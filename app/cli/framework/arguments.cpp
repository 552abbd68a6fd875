#include "app/cli/framework/command.h"
#include "core/values/text.h"

#include <QCoreApplication>

#include <fmt/format.h>

namespace idemlab {

std::vector<std::string> programArguments() {
    std::vector<std::string> arguments;
    for (const QString& argument : QCoreApplication::arguments().mid(1)) {
        arguments.push_back(argument.toStdString());
    }
    return arguments;
}

std::string Arguments::text(const std::string& name, const std::string& otherwise) const {
    return has(name) ? given.at(name).back() : otherwise;
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? given.at(name) : std::vector<std::string>();
}

// CLI11 would read 010 as octal.
Expected<std::int64_t> Arguments::integer(const std::string& name, std::int64_t otherwise, std::int64_t least,
                                          std::int64_t most) const {
    if (!has(name)) {
        return otherwise;
    }
    const auto number = parseInteger(trimmed(text(name)));
    if (!number || *number < least || *number > most) {
        return fail(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least, most,
                                shortened(text(name), 40)));
    }
    return *number;
}

} // namespace idemlab
