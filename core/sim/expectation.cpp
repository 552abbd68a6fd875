#include "core/sim/cast.h"
#include "core/sim/scenario_tables.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "core/trace/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {
namespace {

constexpr std::int64_t largestCount = 1'000'000;

std::string propertyList(PropertySet properties) {
    return properties.empty() ? translate("Expectation", "no property")
                              : fmt::format("{}", fmt::join(properties.names(), ", "));
}

} // namespace

std::int64_t countCommittedRows(const Trace& trace, const Snapshot& end, const std::string& table) {
    return std::ranges::count_if(end.rows, [&](const auto& entry) {
        const std::string& name = trace.schema.tables[entry.second.table].name;
        return entry.second.committed && (table.empty() ? name != ledgerTableName : name == table);
    });
}

Expectation readExpectation(const TomlNode& table, const std::vector<Client>& clients) {
    const TomlFields fields(table, {"effects", "statuses", "beliefs", "rows", "broken"});
    Expectation expect;
    if (const TomlNode* const effects = fields.find("effects")) {
        for (const TomlNode& effect : effects->members()) {
            expect.effects[effect.orReject(parseName<Operation>(effect.name))] =
                effect.integer(0, largestCount);
        }
    }
    if (const TomlNode* const statuses = fields.find("statuses")) {
        expect.statuses.emplace();
        for (const TomlNode& status : statuses->items()) {
            expect.statuses->push_back(static_cast<int>(status.integer(0, 599)));
        }
    }
    if (const TomlNode* const beliefs = fields.find("beliefs")) {
        for (const TomlNode& belief : beliefs->members()) {
            expect.beliefs[requireName(clients, belief.name, "client", belief)] = belief.choice<Belief>();
        }
    }
    if (const TomlNode* const rows = fields.find("rows")) {
        if (rows->kind != TomlNode::Kind::Table) {
            expect.rows[""] = rows->integer(0, largestCount);
        }
        for (const TomlNode& count : rows->children) {
            expect.rows[count.name] = count.integer(0, largestCount);
        }
    }
    if (const TomlNode* const broken = fields.find("broken")) {
        expect.broken.emplace();
        for (const TomlNode& property : broken->items()) {
            expect.broken->add(property.choice<Property>());
        }
    }
    return expect;
}

std::vector<std::string> unmetExpectations(const Expectation& expect, const Trace& trace) {
    Snapshot end = finalSnapshot(trace);
    std::vector<std::string> unmet;
    for (const auto& [operation, count] : expect.effects) {
        if (const std::int64_t actual = end.performed[operation].count; actual != count) {
            unmet.push_back(translate("Expectation", "Expected %1, but the ledger has %2.")
                                .arg(countedEffects(count, operation), actual));
        }
    }
    std::vector<int> statuses;
    statuses.reserve(end.attempts.size());
    for (const AttemptView& attempt : end.attempts) {
        statuses.push_back(attempt.answer ? attempt.answer->status : 0);
    }
    if (expect.statuses && *expect.statuses != statuses) {
        unmet.push_back(translate("Expectation", "Expected the statuses %1, but they were %2.")
                            .arg(fmt::to_string(*expect.statuses), fmt::to_string(statuses)));
    }
    for (const auto& [client, belief] : expect.beliefs) {
        const auto view = std::ranges::find(end.clients, client, &ClientView::name);
        if (view == end.clients.end() || view->belief != belief) {
            unmet.push_back(translate("Expectation", "Expected %1 to believe %2, but it believes %3.")
                                .arg(client, nameOf(belief),
                                     view == end.clients.end() ? "nothing" : nameOf(view->belief)));
        }
    }
    for (const auto& [table, count] : expect.rows) {
        if (const auto known = findTable(trace.schema, table); !table.empty() && !known) {
            unmet.push_back(
                translate("Expectation", "Expected %1, but %2")
                    .arg(translate("Expectation", "%n row(s)", nullptr, count), known.error().message));
        } else if (const std::int64_t actual = countCommittedRows(trace, end, table); actual != count) {
            unmet.push_back(translate("Expectation", "Expected %1 in %2, but found %3.")
                                .arg(translate("Expectation", "%n row(s)", nullptr, count),
                                     table.empty() ? translate("Expectation", "the store") : table, actual));
        }
    }
    if (expect.broken && *expect.broken != end.broken()) {
        unmet.push_back(translate("Expectation", "Expected %1 to break, but %2 broke.")
                            .arg(propertyList(*expect.broken), propertyList(end.broken())));
    }
    return unmet;
}

} // namespace idemlab
