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
        return orderIntents().and_then([&] { return addStartingRows(); });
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
        if (intent.refusal) {
            cast_.intents.back().refusal = problem(intent.refusal->status, intent.refusal->code);
        }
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
        std::vector<std::string> bodies{client.rawBody.value_or(meant.rawBody)};
        std::ranges::copy(client.laterBodies, std::back_inserter(bodies));
        std::vector<std::shared_ptr<const Request>> requests;
        for (const std::string& body : bodies) {
            auto request = makeRequest(meant.account, meant.method, meant.path, keyOf(client), body);
            if (!request) {
                return fail(request.error());
            }
            if (const std::string card = cardNumber(*request); !card.empty()) {
                cast_.cardsByLength[card.size()].insert(card);
            }
            requests.push_back(std::make_shared<Request>(std::move(*request)));
        }
        const bool keepsKey = client.key || client.keys == KeyPolicy::PerIntent;
        const auto scope = keepsKey ? std::optional(joinScope(*requests[0], intent->second)) : std::nullopt;
        cast_.clients.push_back(
            {client, intent->second, requests[0], scope, {requests.begin() + 1, requests.end()}});
        return {};
    }

    // Rows for a table that the design lacks are left out, so that a scenario runs on every design.
    Expected<void> addStartingRows() {
        for (const auto& [name, rows] : scenario_.rows) {
            const auto table = findTable(cast_.design.schema, name);
            for (std::size_t row = 0; table && row < rows.size(); ++row) {
                auto cells = bindCells(cast_.schema.tables[*table], rows[row]);
                if (!cells) {
                    return fail(fmt::format("row {} of '{}': {}", row + 1, name, cells.error().message));
                }
                cast_.startingRows.push_back(
                    {.verb = Verb::Insert, .table = *table, .values = std::move(*cells)});
            }
        }
        return startingDatabase(cast_).map([](const Database&) {});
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
        const std::vector<Intent>& intents = scenario_.intents;
        const auto refuse = [&](std::size_t newer) {
            return fail(
                fmt::format("intent '{}' cannot be after '{}'", intents[newer].name, intents[newer].after));
        };
        for (std::size_t newer = 0; newer < intents.size(); ++newer) {
            if (const auto older = intentAt_.find(intents[newer].after); older != intentAt_.end()) {
                cast_.intents[newer].older = older->second;
                cast_.intents[older->second].newer.push_back(newer);
            } else if (!intents[newer].after.empty()) {
                return refuse(newer);
            }
        }
        // A chain of `after` that comes back to an intent of its own is a circle.
        std::vector<std::optional<std::size_t>> reachedFrom(intents.size());
        for (std::size_t start = 0; start < intents.size(); ++start) {
            std::optional<std::size_t> each = start;
            for (; each && !reachedFrom[*each]; each = cast_.intents[*each].older) {
                reachedFrom[*each] = start;
            }
            if (each && reachedFrom[*each] == start) {
                return refuse(*each);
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
    const auto changes = std::min(static_cast<std::size_t>(number - 1), sender.laterRequests.size());
    const auto& written = changes == 0 ? sender.request : sender.laterRequests[changes - 1];
    if (sender.scope || !written->key) {
        return written;
    }
    auto request = std::make_shared<Request>(*written);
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

Expected<Database> startingDatabase(const Cast& cast, std::vector<RowReport>* rows) {
    Database database(cast.database, cast.schema);
    for (const StoreOperation& insert : cast.startingRows) {
        DatabaseReport report;
        if (database.execute(SessionId{}, insert, rows != nullptr ? &report : nullptr).value().failure) {
            return fail(fmt::format("two rows of '{}' have the same values in its unique index",
                                    cast.schema.tables[insert.table].name));
        }
        if (rows != nullptr) {
            std::ranges::move(report.rows, std::back_inserter(*rows));
        }
    }
    return database;
}

std::optional<std::string> keyOf(const Client& client, int number) {
    if (client.key || client.keys == KeyPolicy::None) {
        return client.key;
    }
    return uuidFrom(client.keys == KeyPolicy::PerIntent ? client.intent
                                                        : fmt::format("{}\n{}", client.name, number));
}

} // namespace idemlab
