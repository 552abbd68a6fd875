#include "core/editing/cast.h"

#include "core/values/json.h"

#include <algorithm>

namespace idemlab::editing {
namespace {

template <typename Change>
void changeAttempt(Direction& direction, Change change) {
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.attempt; }) {
                AttemptParts name = AttemptParts::parse(kind.attempt);
                change(name);
                kind.attempt = name.text();
            }
        },
        direction);
}

template <typename Named>
std::string addNamed(std::vector<Named>& all, Named added, std::vector<std::string> names,
                     const std::string& stem) {
    for (std::size_t number = 2; number <= all.size() + 2; ++number) {
        names.push_back(stem + std::to_string(number));
    }
    const auto free = std::ranges::find_if(names, [&](const std::string& name) {
        return std::ranges::find(all, name, &Named::name) == all.end();
    });
    added.name = *free;
    all.insert(std::ranges::upper_bound(all, *free, {}, &Named::name), std::move(added));
    return *free;
}

} // namespace

AttemptParts AttemptParts::parse(const std::string& name) {
    const auto parsed = parseAttemptName(name);
    if (!parsed) {
        return {};
    }
    return {parsed->client, parsed->number, name.substr(name.find_last_of("0123456789") + 1)};
}

std::string AttemptParts::text() const {
    return client + "." + std::to_string(number) + copy;
}

void renumberAttempts(Directions& stage, std::size_t position, const AttemptParts& first, int by) {
    for (; position < stage.size(); ++position) {
        changeAttempt(stage[position], [&](AttemptParts& name) {
            name.number += name.client == first.client && name.number >= first.number ? by : 0;
        });
    }
}

const Client& clientNamed(const Scenario& scenario, const std::string& name) {
    return *std::ranges::find(scenario.clients, name, &Client::name);
}

const Intent& intentNamed(const Scenario& scenario, const std::string& name) {
    return *std::ranges::find(scenario.intents, name, &Intent::name);
}

std::string addClient(Scenario& scenario, Client client) {
    return addNamed(scenario.clients, std::move(client), {"phone", "laptop", "tablet", "watch", "kiosk"},
                    "client");
}

std::string addIntent(Scenario& scenario, Intent intent) {
    return addNamed(scenario.intents, std::move(intent), {"order"}, "order");
}

void renameClient(Scenario& scenario, const std::string& from, const std::string& to) {
    for (Direction& direction : scenario.stage) {
        if (direction == Direction{stage::Send{from}}) {
            direction = stage::Send{to};
        }
        changeAttempt(direction,
                      [&](AttemptParts& name) { name.client = name.client == from ? to : name.client; });
    }
    if (scenario.expect) {
        if (auto belief = scenario.expect->beliefs.extract(from)) {
            scenario.expect->beliefs[to] = belief.mapped();
        }
    }
    std::ranges::find(scenario.clients, from, &Client::name)->name = to;
    std::ranges::sort(scenario.clients, {}, &Client::name);
}

void removeClient(Scenario& scenario, const std::string& name) {
    std::erase_if(scenario.stage, [&](const Direction& direction) {
        const std::string* attempt = attemptOf(direction);
        return attempt != nullptr ? AttemptParts::parse(*attempt).client == name
                                  : direction == Direction{stage::Send{name}};
    });
    if (scenario.expect) {
        scenario.expect->beliefs.erase(name);
    }
    std::erase_if(scenario.clients, [&](const Client& client) { return client.name == name; });
}

void removeUnusedIntents(Scenario& scenario) {
    const std::vector<Intent> all = scenario.intents;
    std::erase_if(scenario.intents, [&](const Intent& intent) {
        return std::ranges::count(scenario.clients, intent.name, &Client::intent) == 0 &&
               std::ranges::count(all, intent.name, &Intent::after) == 0;
    });
}

Expected<std::string> withMember(const std::string& body, const std::string& name, const Value& value) {
    auto parsed = parseJson(body.empty() ? "{}" : body);
    if (!parsed || !parsed->isArray()) {
        return fail("the body must be a JSON object" + (parsed ? "" : ": " + parsed.error().message));
    }
    if (value.isNull()) {
        parsed->mutableArray().erase(name);
    } else {
        parsed->mutableArray().set(name, value);
    }
    return parsed->asArray().empty() ? std::string() : canonicalJson(writeJson(*parsed));
}

} // namespace idemlab::editing
