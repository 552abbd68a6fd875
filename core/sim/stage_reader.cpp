#include "core/sim/scenario_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {
namespace {

std::string readAttempt(const TomlNode& node, const std::vector<Client>& clients) {
    const std::string name = node.word();
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos
               ? name
               : declaredName(clients, name.substr(0, dot)) + lowerCase(name.substr(dot));
}

Direction readMessageFault(const std::string& verb, const TomlNode& table,
                           const std::vector<Client>& clients) {
    const TomlFields fields(table, {verb, "message"});
    std::string attempt = readAttempt(fields.require(verb), clients);
    const auto message = fields.require("message").choice<Message>();
    if (verb == "drop") {
        return stage::Drop{std::move(attempt), message};
    }
    return stage::Duplicate{std::move(attempt), message};
}

Direction readDirection(const TomlNode& table, const std::vector<Client>& clients) {
    const std::vector<std::string> verbs{"send",  "run",  "step",  "drop", "duplicate",
                                         "crash", "jump", "sweep", "store"};
    std::vector<std::string> known = verbs;
    known.insert(known.end(), {"to", "message"});
    const TomlFields any(table, known);
    const auto isGiven = [&](const std::string& verb) { return any.find(verb) != nullptr; };
    if (std::ranges::count_if(verbs, isGiven) != 1) {
        table.reject(fmt::format("a direction has exactly one of: {}", fmt::join(verbs, ", ")));
    }
    const std::string& verb = *std::ranges::find_if(verbs, isGiven);
    if (verb == "drop" || verb == "duplicate") {
        return readMessageFault(verb, table, clients);
    }
    if (verb == "run") {
        const TomlFields fields(table, {"run", "to"});
        return stage::Run{readAttempt(fields.require("run"), clients), fields.require("to").choice<Point>()};
    }
    const TomlNode& subject = TomlFields(table, {verb}).require(verb);
    if (verb == "send") {
        return stage::Send{declaredName(clients, subject.word())};
    }
    if (verb == "step") {
        return stage::Step{readAttempt(subject, clients)};
    }
    if (verb == "crash") {
        return stage::Crash{readAttempt(subject, clients)};
    }
    if (verb == "jump") {
        constexpr std::int64_t longestJump = std::int64_t{3660} * 24 * 3600;
        if (subject.duration() > longestJump) {
            subject.reject("a jump can be at most ten years");
        }
        return stage::Jump{subject.duration()};
    }
    if (verb == "store") {
        return stage::Store{subject.choice<StoreHealth>()};
    }
    if (!subject.boolean()) {
        subject.reject("'sweep' can only be true. Remove the direction to skip the sweep");
    }
    return stage::Sweep{};
}

} // namespace

std::vector<Direction> readStage(const TomlNode& list, const std::vector<Client>& clients) {
    if (list.items().size() > maxDirections) {
        list.reject(fmt::format("a scenario can have at most {} directions", maxDirections));
    }
    Scenario staged{.clients = clients};
    for (const TomlNode& item : list.items()) {
        staged.stage.push_back(readDirection(item, clients));
    }
    if (const auto mistake = findStageMistake(staged)) {
        list.items()[mistake->direction].reject(mistake->message);
    }
    return std::move(staged.stage);
}

} // namespace idemlab
