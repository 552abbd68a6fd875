#include "core/course/judging/judge.h"
#include "core/course/lesson/course.h"
#include "core/sim/scenario_tables.h"
#include "core/sim/simulate.h"
#include "tests/support/testing.h"

namespace idemlab::course {
namespace {

/// Rejects the table unless the run shows what it says. It must say enough to be able to fail.
void requireValues(const TomlFields& fields, const Scenario& scenario) {
    const TomlNode& table = fields.require("expect");
    const Expectation expect = readExpectation(table, scenario.clients);
    if (expect.effects.empty() || !expect.statuses || expect.beliefs.empty() || !expect.broken) {
        table.reject("give effects, statuses, beliefs and broken");
    }
    const Trace trace = table.orReject(play(scenario));
    for (const std::string& difference : unmetExpectations(expect, trace)) {
        table.reject(difference);
    }
    if (const TomlNode* const conditions = fields.find("require")) {
        for (const TomlNode& text : conditions->items()) {
            const Condition condition = text.orReject(Condition::parse(text.text()));
            if (!condition.isMetBy(condition.measure.read(trace, finalSnapshot(trace)))) {
                text.reject("not met: " + condition.phrase());
            }
        }
    }
}

void requireVariation(const TomlNode& table, const Task& fix, Scenario scenario) {
    const TomlFields fields(table, {"expect", "require", "stage", "database", "retries", "use"});
    if (const TomlNode* const stage = fields.find("stage")) {
        scenario.stage = readStage(*stage, scenario.clients);
    }
    if (const TomlNode* const database = fields.find("database")) {
        scenario.database = database->choice<DatabaseKind>();
    }
    if (const TomlNode* const retries = fields.find("retries")) {
        scenario.clients.back().retries = static_cast<int>(retries->integer(0, 9));
    }
    if (const TomlNode* const use = fields.find("use")) {
        BlockChoice choice;
        std::ranges::transform(use->items(), std::back_inserter(choice), &TomlNode::word);
        scenario = withBlocks(scenario, fix.blocks.value(), choice);
    }
    requireValues(fields, scenario);
}

void requireSide(const TomlNode& table, const Task& fix, const Scenario& scenario) {
    const TomlFields fields(table, {"expect", "require", "variations"});
    requireValues(fields, scenario);
    if (const TomlNode* const variations = fields.find("variations")) {
        for (const TomlNode& variation : variations->items()) {
            requireVariation(variation, fix, scenario);
        }
    }
}

std::vector<std::string> incidentNames() {
    std::vector<std::string> names;
    for (const Lesson& lesson : builtInCourse().lessons) {
        if (lesson.kind == LessonKind::Incident) {
            names.push_back(lesson.name);
        }
    }
    return names;
}

} // namespace

class IncidentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void galleryHasTwentyIncidents() { QCOMPARE(incidentNames().size(), 20U); }

    void incidentShowsItsRightValuesBeforeAndAfterTheFix_data() {
        QTest::addColumn<std::string>("name");
        for (const std::string& name : incidentNames()) {
            QTest::newRow(name.c_str()) << name;
        }
    }

    void incidentShowsItsRightValuesBeforeAndAfterTheFix() {
        QFETCH(const std::string, name);
        const Lesson& incident = *std::ranges::find(builtInCourse().lessons, name, &Lesson::name);
        QVERIFY(!incident.sources.empty());
        QVERIFY(incident.opening.find("Modelled on") != std::string::npos);

        const Task& fix = incident.tasks.back();
        const Path file = testing::sourcePath("tests/core/lessons/incidents.toml");
        const auto checked =
            readToml(readTextFile(file).value(), pathText(file), 1, [&](const TomlNode& root) {
                std::vector<std::string> known = incidentNames();
                known.emplace_back("format");
                const TomlFields sides(TomlFields(root, known).require(name), {"before", "after"});
                requireSide(sides.require("before"), fix, fix.start);
                requireSide(sides.require("after"), fix, fix.solution.value().scenario);
            });
        VERIFY_OK(checked);
    }
};

IDEMLAB_SUITE(IncidentsTest);

} // namespace idemlab::course

#include "incidents_test.moc"
