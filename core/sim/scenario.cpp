#include "core/sim/scenario.h"

#include <fmt/format.h>

#include <set>

namespace idemlab {

Scenario blankScenario() {
    return {.title = "Untitled",
            .intents = {{.name = "order", .body = R"({"amount":5000,"currency":"USD"})"}},
            .clients = {{.name = "phone", .intent = "order", .key = "7c9e6679"}}};
}

std::optional<StageMistake> findStageMistake(const Scenario& scenario) {
    std::map<std::string, int> sent;
    std::vector<std::string> clients;
    for (const Client& client : scenario.clients) {
        sent[client.name] = 0;
        clients.push_back(client.name);
    }
    std::set<std::pair<std::string, int>> duplicated;
    for (std::size_t position = 0; position < scenario.stage.size(); ++position) {
        const Direction& direction = scenario.stage[position];
        const auto* const send = std::get_if<stage::Send>(&direction);
        const std::string* const attempt = attemptOf(direction);
        if (send == nullptr && attempt == nullptr) {
            continue;
        }
        const auto name = send != nullptr ? AttemptName{send->client} : parseAttemptName(*attempt);
        if (!name) {
            return StageMistake{
                position, fmt::format("'{}' is not an attempt. Write a client and a number, such as '{}.1'",
                                      shortened(*attempt, 60), clients.empty() ? "phone" : clients.front())};
        }
        const auto count = sent.find(name->client);
        if (count == sent.end()) {
            return StageMistake{position,
                                fmt::format("there is no client '{}'. {}", shortened(name->client, 60),
                                            suggestion(name->client, clients))};
        }
        if (send != nullptr) {
            ++count->second;
        } else if (name->number > count->second) {
            return StageMistake{position,
                                fmt::format("{} has not been sent yet. Put {} before this direction",
                                            *attempt, directionText(stage::Send{name->client}))};
        } else if (name->isCopy && !duplicated.contains({name->client, name->number})) {
            return StageMistake{
                position, fmt::format("{} names a copy, but no direction before it makes one", *attempt)};
        } else if (std::holds_alternative<stage::Duplicate>(direction)) {
            duplicated.emplace(name->client, name->number);
        }
    }
    return std::nullopt;
}

} // namespace idemlab
