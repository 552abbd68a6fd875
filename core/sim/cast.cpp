#include "core/sim/cast.h"

#include "core/payments/card.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

/// Shaped like a version 4 UUID, but the same in every run.
std::string uuidFrom(std::string_view seed) {
    const std::string hex = sha256(seed);
    return fmt::format("{}-{}-4{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

class CastBuilder {
public:
    CastBuilder(const Scenario& scenario, Cast& cast) : scenario_(scenario), cast_(cast) {}

    Expected<void> build() {
        for (const Intent& intent : scenario_.intents) {
            if (auto added = addIntent(intent); !added) {
                return fail(fmt::format("intent '{}': {}", intent.name, added.error().message));
            }
        }
        std::vector<Client> clients = scenario_.clients;
        std::ranges::sort(clients, {}, &Client::name);
        for (const Client& client : clients) {
            if (auto added = addClient(client); !added) {
                return fail(fmt::format("client '{}': {}", client.name, added.error().message));
            }
        }
        return orderIntents();
    }

private:
    Expected<void> addIntent(const Intent& intent) {
        const auto route = findRoute(intent.method, intent.path);
        auto request = makeRequest(intent.account, intent.method, intent.path, std::nullopt, intent.body);
        if (!route || !request) {
            return fail(route ? request.error() : route.error());
        }
        if (!intentAt_.emplace(intent.name, cast_.intents.size()).second) {
            return fail("the name is used twice");
        }
        const Operation operation = route->operation;
        cast_.consultsLedger = cast_.consultsLedger || operation == Operation::Refund ||
                               operation == Operation::Read || operation == Operation::SetBalance ||
                               operation == Operation::AddBalance;
        cast_.intents.push_back({intent.name, std::move(*request), operation, {}});
        return {};
    }

    Expected<void> addClient(const Client& client) {
        const auto intent = intentAt_.find(client.intent);
        if (intent == intentAt_.end()) {
            return fail(fmt::format("there is no intent '{}'", client.intent));
        }
        if (!cast_.clients.empty() && cast_.clients.back().policy.name == client.name) {
            return fail("the name is used twice");
        }
        const Request& meant = cast_.intents[intent->second].request;
        auto request = makeRequest(meant.account, meant.method, meant.path, keyOf(client),
                                   client.rawBody.value_or(meant.rawBody));
        if (!request) {
            return fail(request.error());
        }
        const std::string card = cardNumber(*request);
        if (!card.empty() && std::ranges::count(cast_.cards, card) == 0) {
            cast_.cards.push_back(card);
        }
        const bool keepsKey = client.key || client.keys == KeyPolicy::PerIntent;
        const auto scope = keepsKey ? std::optional(joinScope(*request, intent->second)) : std::nullopt;
        cast_.clients.push_back(
            {client, intent->second, std::make_shared<Request>(std::move(*request)), scope});
        return {};
    }

    std::size_t joinScope(const Request& request, std::size_t intent) {
        const auto [entry, isNew] = scopeAt_.try_emplace(
            {request.account, request.endpoint, request.key.value()}, cast_.scopes.size());
        if (isNew) {
            cast_.scopes.push_back({*request.key, {}});
        }
        std::vector<std::size_t>& intents = cast_.scopes[entry->second].intents;
        if (std::ranges::count(intents, intent) == 0) {
            intents.push_back(intent);
        }
        return entry->second;
    }

    Expected<void> orderIntents() {
        for (std::size_t newer = 0; newer < scenario_.intents.size(); ++newer) {
            std::size_t hops = 0;
            for (const Intent* each = &scenario_.intents[newer]; !each->after.empty();) {
                const auto older = intentAt_.find(each->after);
                if (older == intentAt_.end() || ++hops > scenario_.intents.size()) {
                    return fail(fmt::format("intent '{}' cannot be after '{}'", each->name, each->after));
                }
                cast_.intents[older->second].newer.push_back(newer);
                each = &scenario_.intents[older->second];
            }
        }
        return {};
    }

    const Scenario& scenario_;
    Cast& cast_;
    std::map<std::string, std::size_t> intentAt_;
    std::map<std::array<std::string, 3>, std::size_t> scopeAt_;
};

} // namespace

std::optional<std::size_t> Cast::findClient(std::string_view name) const {
    const auto nameOfClient = [](const CastClient& client) -> std::string_view { return client.policy.name; };
    const auto found = std::ranges::lower_bound(clients, name, {}, nameOfClient);
    if (found == clients.end() || found->policy.name != name) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - clients.begin());
}

std::shared_ptr<const Request> Cast::requestOf(std::size_t client, int number) const {
    const CastClient& sender = clients[client];
    if (sender.scope || !sender.request->key) {
        return sender.request;
    }
    auto request = std::make_shared<Request>(*sender.request);
    request->key = keyOf(sender.policy, number);
    return request;
}

Expected<std::unique_ptr<Cast>> makeCast(const Scenario& scenario, const Design& design) {
    auto cast = std::make_unique<Cast>(
        Cast{design, design.schema, scenario.database, std::max(scenario.processes, 1), scenario.provider});
    if (scenario.provider.kind == ProviderKind::SameDatabase) {
        cast->schema.tables.push_back({.name = std::string(ledgerTableName),
                                       .columns = {{"effect"}, {"amount", ColumnType::Int}, {"provider_key"}},
                                       .indexes = {{.columns = {2}, .unique = true}}});
    }
    return CastBuilder(scenario, *cast).build().map([&] { return std::move(cast); });
}

std::optional<std::string> keyOf(const Client& client, int number) {
    if (client.key || client.keys == KeyPolicy::None) {
        return client.key;
    }
    return uuidFrom(client.keys == KeyPolicy::PerIntent ? client.intent
                                                        : fmt::format("{}\n{}", client.name, number));
}

} // namespace idemlab
