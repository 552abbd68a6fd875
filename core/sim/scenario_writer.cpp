#include "core/sim/scenario.h"
#include "core/values/json.h"
#include "core/values/toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {
namespace {

std::string textLine(std::string_view name, std::string_view text) {
    return fmt::format("{} = {}\n", name, tomlString(text));
}

template <typename Range, typename Write>
std::string joined(const Range& items, Write write) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ", ") + write(item);
    }
    return text;
}

std::string providerTable(const ProviderSettings& provider) {
    if (provider == ProviderSettings()) {
        return {};
    }
    return "\n[provider]\n" +
           (provider.kind != ProviderKind::External ? textLine("kind", nameOf(provider.kind)) : "") +
           (provider.keys ? "" : "keys = false\n") +
           (provider.keyLifetime ? textLine("key_lifetime", formatDuration(*provider.keyLifetime)) : "") +
           (provider.comparePayload ? "compare_payload = true\n" : "");
}

std::string rowsTable(const Scenario& scenario) {
    const auto cellText = [](const Array::Entry& cell) {
        const auto& [column, value] = cell;
        return tomlKey(column.isString() ? column.asString() : writeJson(column)) + " = " +
               (value.isString() ? tomlString(value.asString()) : writeJson(value));
    };
    std::string text = scenario.rows.empty() ? "" : "\n[rows]\n";
    for (const auto& [table, rows] : scenario.rows) {
        text += tomlKey(table) + " = [\n";
        for (const Array& row : rows) {
            text += "  { " + joined(row, cellText) + " },\n";
        }
        text += "]\n";
    }
    return text;
}

std::string intentTable(const Intent& intent) {
    std::string text = fmt::format("\n[intents.{}]\n", tomlKey(intent.name)) +
                       textLine("account", intent.account) +
                       textLine("request", intent.method + " " + intent.path);
    if (!intent.body.empty()) {
        text += "body = " + tomlFromJson(intent.body).value_or(tomlString(intent.body)) + "\n";
    }
    if (intent.refusal) {
        text += fmt::format("refusal = {{ status = {}, code = {} }}\n", intent.refusal->status,
                            tomlString(intent.refusal->code));
    }
    return text + (intent.after.empty() ? "" : textLine("after", intent.after));
}

std::string clientTable(const Client& client) {
    std::string text =
        fmt::format("\n[clients.{}]\n", tomlKey(client.name)) + textLine("intent", client.intent);
    text += client.key ? textLine("key", *client.key) : textLine("keys", nameOf(client.keys));
    if (client.retries) {
        text += fmt::format("retries = {}\n", *client.retries);
    }
    if (client.retryOn != Client().retryOn) {
        text += "retry_on = [" + joined(client.retryOn, tomlString) + "]\n";
    }
    if (client.rawBody && !client.laterBodies.empty()) {
        return text + fmt::format("raw_body = [{}, {}]\n", tomlString(*client.rawBody),
                                  joined(client.laterBodies, tomlString));
    }
    return text + (client.rawBody ? textLine("raw_body", *client.rawBody) : "");
}

std::string expectTable(const Expectation& expect) {
    std::string text = "\n[expect]\n";
    const auto addMap = [&](std::string_view name, const auto& map, auto write) {
        text += map.empty() ? "" : fmt::format("{} = {{ {} }}\n", name, joined(map, write));
    };
    addMap("effects", expect.effects,
           [](const auto& each) { return fmt::format("{} = {}", nameOf(each.first), each.second); });
    if (expect.statuses) {
        text += fmt::format("statuses = {}\n", *expect.statuses);
    }
    addMap("beliefs", expect.beliefs,
           [](const auto& each) { return tomlKey(each.first) + " = " + tomlString(nameOf(each.second)); });
    if (expect.rows.size() == 1 && expect.rows.contains("")) {
        text += fmt::format("rows = {}\n", expect.rows.at(""));
    } else {
        addMap("rows", expect.rows,
               [](const auto& each) { return fmt::format("{} = {}", tomlKey(each.first), each.second); });
    }
    return text + (expect.broken ? "broken = [" + joined(expect.broken->names(), tomlString) + "]\n" : "");
}

} // namespace

std::string writeScenario(const Scenario& scenario) {
    std::string text = fmt::format("format = {}\n", scenarioFormat) + textLine("title", scenario.title) +
                       textLine("design", scenario.design) + textLine("database", nameOf(scenario.database));
    if (scenario.processes != Scenario().processes) {
        text += fmt::format("processes = {}\n", scenario.processes);
    }
    text += "stage = [\n";
    for (const Direction& direction : scenario.stage) {
        text += "  " + directionText(direction) + ",\n";
    }
    text += "]\n";
    if (!scenario.bookmarks.empty()) {
        text += "bookmarks = [\n";
        for (const Bookmark& bookmark : scenario.bookmarks) {
            text += fmt::format("  {{ step = {}, caption = {} }},\n", bookmark.step,
                                tomlString(bookmark.caption));
        }
        text += "]\n";
    }
    if (scenario.designSource) {
        text += "design_source = " + tomlText(*scenario.designSource) + "\n";
    }
    text += providerTable(scenario.provider) + rowsTable(scenario);
    for (const Intent& intent : scenario.intents) {
        text += intentTable(intent);
    }
    for (const Client& client : scenario.clients) {
        text += clientTable(client);
    }
    return text + (scenario.expect ? expectTable(*scenario.expect) : "");
}

} // namespace idemlab
