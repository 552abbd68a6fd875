#include "core/sim/scenario_tables.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

constexpr std::size_t longestName = 60;
constexpr std::size_t longestKey = 255;
constexpr std::size_t largestBody = std::size_t{1} << 20;

/// The named tables under [intents] or [clients], whose names must differ by more than letter case.
template <typename Named>
std::vector<Named> readNames(const TomlNode& table) {
    if (table.members().empty() || table.members().size() > maxClients) {
        table.reject(fmt::format("a scenario needs from 1 to {} {}", maxClients, table.name));
    }
    std::vector<Named> all;
    std::map<std::string, std::string> seen;
    for (const TomlNode& member : table.members()) {
        if (member.name.empty() || member.name.size() > longestName || trimmed(member.name) != member.name) {
            member.reject(
                fmt::format("a name has 1 to {} characters, and no space at either end", longestName));
        }
        if (const auto [other, isNew] = seen.emplace(lowerCase(member.name), member.name); !isNew) {
            member.reject(
                fmt::format("'{}' and '{}' differ only in letter case", other->second, member.name));
        }
        all.push_back({.name = member.name});
    }
    return all;
}

std::string canonicalBody(const TomlNode& node, const std::string& json) {
    if (json.size() > largestBody) {
        node.reject("a body can be at most 1 MiB");
    }
    return trimmed(json).empty() ? "" : node.orReject(makeRequest({}, {}, {}, {}, json)).canonicalBody;
}

void readRequestLine(const TomlNode& node, Intent& intent) {
    const std::string line = node.word();
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    intent.method = upperCase(line.substr(0, space));
    intent.path = trimmed(std::string_view(line).substr(space));
    if (const auto route = findRoute(intent.method, intent.path); !route) {
        node.reject(route.error().message);
    }
}

Refusal readRefusal(const TomlNode& table) {
    const TomlFields fields(table, {"status", "code"});
    return {static_cast<int>(fields.require("status").integer(400, 599)), fields.require("code").word()};
}

void readIntent(const TomlNode& table, const std::vector<Intent>& all, Intent& intent) {
    const TomlFields fields(table, {"account", "request", "body", "after", "refusal"});
    if (const TomlNode* const account = fields.find("account")) {
        intent.account = account->word();
    }
    if (const TomlNode* const request = fields.find("request")) {
        readRequestLine(*request, intent);
    }
    if (const TomlNode* const body = fields.find("body")) {
        intent.body = canonicalBody(*body, body->scalar.isString() ? body->text() : body->json());
    }
    if (const TomlNode* const refusal = fields.find("refusal")) {
        intent.refusal = readRefusal(*refusal);
    }
    if (const TomlNode* const after = fields.find("after")) {
        intent.after = requireName(all, after->word(), "intent", *after);
        std::string older = intent.after;
        while (!older.empty() && older != intent.name) {
            older = std::ranges::lower_bound(all, older, {}, &Intent::name)->after;
        }
        if (!older.empty()) {
            after->reject(fmt::format("this would make '{}' newer than itself", intent.name));
        }
    }
}

std::string readRetryOutcome(const TomlNode& node) {
    std::string outcome = node.scalar.isInt() ? std::to_string(node.scalar.asInt()) : lowerCase(node.word());
    const std::int64_t status = parseInteger(outcome).value_or(0);
    if (outcome != "no-reply" && outcome != "4xx" && outcome != "5xx" && (status < 300 || status > 599)) {
        node.reject(
            fmt::format(R"(cannot retry on '{}'. List "no-reply", "4xx", "5xx", or statuses such as 409)",
                        shortened(outcome, 60)));
    }
    return outcome;
}

void readRawBodies(const TomlNode& node, Client& client) {
    for (const TomlNode& body : node.kind == TomlNode::Kind::List ? node.items() : std::vector{node}) {
        canonicalBody(body, body.text());
        (client.rawBody ? client.laterBodies.emplace_back() : client.rawBody.emplace()) = body.text();
    }
    if (!client.rawBody) {
        node.reject("'raw_body' needs a text, or a list with a text for each attempt");
    }
}

void readClient(const TomlNode& table, const std::vector<Intent>& intents, Client& client) {
    const TomlFields fields(table, {"intent", "key", "keys", "retries", "retry_on", "raw_body"});
    const TomlNode& intent = fields.require("intent");
    client.intent = requireName(intents, intent.word(), "intent", intent);
    if (const TomlNode* const key = fields.find("key")) {
        // HTTP strips the spaces around a header's value.
        client.key = key->word();
        if (client.key->empty() || client.key->size() > longestKey) {
            key->reject(
                fmt::format(R"(a key has 1 to {} characters. For no key, write keys = "none")", longestKey));
        }
    }
    if (const TomlNode* const keys = fields.find("keys")) {
        if (client.key) {
            keys->reject("give a client either 'key' or 'keys', not both");
        }
        client.keys = keys->choice<KeyPolicy>();
    }
    if (const TomlNode* const retries = fields.find("retries")) {
        client.retries = static_cast<int>(retries->integer(0, maxDirections));
    }
    if (const TomlNode* const retryOn = fields.find("retry_on")) {
        client.retryOn.clear();
        std::ranges::transform(retryOn->items(), std::back_inserter(client.retryOn), readRetryOutcome);
    }
    if (const TomlNode* const rawBody = fields.find("raw_body")) {
        readRawBodies(*rawBody, client);
    }
}

ProviderSettings readProvider(const TomlNode& table) {
    const TomlFields fields(table, {"kind", "keys", "key_lifetime", "compare_payload"});
    ProviderSettings provider;
    if (const TomlNode* const kind = fields.find("kind")) {
        provider.kind = kind->choice<ProviderKind>();
    }
    if (const TomlNode* const keys = fields.find("keys")) {
        provider.keys = keys->boolean();
    }
    if (const TomlNode* const lifetime = fields.find("key_lifetime")) {
        provider.keyLifetime = lifetime->duration();
    }
    if (const TomlNode* const compare = fields.find("compare_payload")) {
        provider.comparePayload = compare->boolean();
    }
    return provider;
}

Array readStartingRow(const TomlNode& table) {
    Array row;
    for (const TomlNode& cell : table.members()) {
        if (!cell.scalar.isString() && !cell.scalar.isInt()) {
            cell.reject(fmt::format("the column '{}' needs a text or an integer", shortened(cell.name, 60)));
        }
        row.set(cell.name, cell.scalar);
    }
    return row;
}

void readStartingRows(const TomlNode& tables, Scenario& scenario) {
    for (const TomlNode& table : tables.members()) {
        if (table.items().size() > maxStartingRows) {
            table.reject(fmt::format("a table can start with at most {} rows", maxStartingRows));
        }
        std::ranges::transform(table.items(), std::back_inserter(scenario.rows[table.name]), readStartingRow);
    }
}

Bookmark readBookmark(const TomlNode& table) {
    const TomlFields fields(table, {"step", "caption"});
    return {static_cast<std::size_t>(fields.require("step").integer(0, INT32_MAX)),
            fields.require("caption").text()};
}

void readCast(const TomlFields& fields, Scenario& scenario) {
    const TomlNode& intents = fields.require("intents");
    scenario.intents = readNames<Intent>(intents);
    for (std::size_t i = 0; i < scenario.intents.size(); ++i) {
        readIntent(intents.children[i], scenario.intents, scenario.intents[i]);
    }
    const TomlNode& clients = fields.require("clients");
    scenario.clients = readNames<Client>(clients);
    for (std::size_t i = 0; i < scenario.clients.size(); ++i) {
        readClient(clients.children[i], scenario.intents, scenario.clients[i]);
    }
}

} // namespace

Scenario readScenario(const TomlNode& table) {
    const TomlFields fields(table,
                            {"format", "title", "design", "design_source", "database", "processes", "stage",
                             "bookmarks", "provider", "rows", "intents", "clients", "expect"});
    Scenario scenario;
    if (const TomlNode* const title = fields.find("title")) {
        scenario.title = title->text();
    }
    if (const TomlNode* const design = fields.find("design")) {
        scenario.design = design->word();
    }
    if (const TomlNode* const source = fields.find("design_source")) {
        scenario.designSource = source->text();
    }
    if (const TomlNode* const database = fields.find("database")) {
        scenario.database = database->choice<DatabaseKind>();
    }
    if (const TomlNode* const processes = fields.find("processes")) {
        scenario.processes = static_cast<int>(processes->integer(1, 16));
    }
    if (const TomlNode* const provider = fields.find("provider")) {
        scenario.provider = readProvider(*provider);
    }
    if (const TomlNode* const rows = fields.find("rows")) {
        readStartingRows(*rows, scenario);
    }
    readCast(fields, scenario);
    if (const TomlNode* const directions = fields.find("stage")) {
        scenario.stage = readStage(*directions, scenario.clients);
    }
    if (const TomlNode* const bookmarks = fields.find("bookmarks")) {
        std::ranges::transform(bookmarks->items(), std::back_inserter(scenario.bookmarks), readBookmark);
    }
    if (const TomlNode* const expect = fields.find("expect")) {
        scenario.expect = readExpectation(*expect, scenario.clients);
    }
    return scenario;
}

Expected<Scenario> parseScenario(std::string_view text, const Path& origin) {
    Scenario scenario;
    return readToml(text, pathText(origin), scenarioFormat,
                    [&](const TomlNode& root) { scenario = readScenario(root); })
        .map([&] { return std::move(scenario); });
}

} // namespace idemlab
