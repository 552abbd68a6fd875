#include "core/course/lesson/check_reader.h"

#include "core/course/lesson/reading.h"
#include "core/search/suite.h"

namespace idemlab::course {
namespace {

std::vector<std::string> checkFields(std::optional<CheckKind> kind) {
    std::vector<std::string> known{"kind", "title", "properties"};
    if (kind != CheckKind::Run) {
        known.insert(known.end(),
                     {"attempts", "drops", "crashes", "jumps", "provider_drops", "cast_size", "max_states"});
    }
    if (!kind || kind == CheckKind::Suite) {
        known.emplace_back("cases");
    }
    if (!kind || kind == CheckKind::Run) {
        known.emplace_back("require");
    }
    return Setup::fieldsAnd(known);
}

SearchOptions readSearchOptions(const TomlFields& fields) {
    SearchOptions options;
    const auto readBound = [&](std::string_view name, int& bound, int least) {
        if (const TomlNode* const node = fields.find(name)) {
            bound = static_cast<int>(node->integer(least, maxBound));
        }
    };
    readBound("attempts", options.bounds.attempts, 1);
    readBound("drops", options.bounds.drops, 0);
    readBound("crashes", options.bounds.crashes, 0);
    readBound("jumps", options.bounds.jumps, 0);
    if (const TomlNode* const size = fields.find("cast_size")) {
        options.bounds.clients = static_cast<int>(size->integer(1, maxSearchClients));
    }
    if (const TomlNode* const drops = fields.find("provider_drops")) {
        options.bounds.providerDrops = drops->boolean();
    }
    if (const TomlNode* const states = fields.find("max_states")) {
        options.maxStates = states->integer(1, defaultMaxStates);
    }
    if (const TomlNode* const properties = fields.find("properties")) {
        options.properties = {};
        for (const TomlNode& property : readOneOrMore(properties)) {
            options.properties.add(property.choice<Property>());
        }
    }
    return options;
}

Check readCheck(const TomlNode& table, const Setup& setup, LessonFiles& files) {
    const auto kind = TomlFields(table, checkFields(std::nullopt)).require("kind").choice<CheckKind>();
    const TomlFields fields(table, checkFields(kind));
    Check check{.kind = kind,
                .title = readWordOr(fields.find("title")),
                .scenario = setup.changedBy(fields, files, Setup::OnNewScenario::KeepDesign).scenario(),
                .search = readSearchOptions(fields),
                .setsAttempts = fields.find("attempts") != nullptr,
                .require = readConditions(fields.find("require"))};
    for (const TomlNode& name : readOneOrMore(fields.find("cases"))) {
        check.cases.push_back(readKnownName(name, namesOf(suiteCases()), "case in the suite"));
    }
    if (check.search.properties.empty() && check.require.empty()) {
        table.reject("this check cannot fail. Give it properties to judge, or something to require");
    }
    return check;
}

} // namespace

std::vector<Condition> readConditions(const TomlNode* list) {
    std::vector<Condition> conditions;
    for (const TomlNode& item : readOneOrMore(list)) {
        conditions.push_back(item.orReject(Condition::parse(item.text())));
    }
    return conditions;
}

std::vector<Check> readChecks(const TomlNode* list, const Setup& setup, LessonFiles& files) {
    std::vector<Check> checks;
    if (list != nullptr) {
        for (const TomlNode& item : readAtMost(*list, maxLessonEntries)) {
            checks.push_back(readCheck(item, setup, files));
        }
    }
    return checks;
}

} // namespace idemlab::course
