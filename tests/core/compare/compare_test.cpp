#include "core/compare/difference.h"
#include "core/compare/matrix.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "tests/support/testing.h"

namespace idemlab {
namespace {

Trace raceOn(const std::string& design, DatabaseKind database) {
    Scenario scenario = loadScenario("concurrent-first-use")->scenario;
    scenario.database = database;
    return simulate(scenario, *loadDesign(design).value()).value();
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theDatabasesFirstDifferInWhatTheyLock() {
        const Trace postgres = raceOn("row-lock", DatabaseKind::Postgres);
        const auto step = firstDifference(postgres, raceOn("row-lock", DatabaseKind::MariaDb));
        QCOMPARE(postgres.events[step.value()].statement->verb, Verb::FindForUpdate);
        QCOMPARE(postgres.events[step.value()].attempt, "phone.1");
    }

    void aUniqueIndexFirstDiffersAtTheSecondInsert() {
        const Trace unique = raceOn("row-lock-unique", DatabaseKind::Postgres);
        QCOMPARE(
            unique.events[firstDifference(unique, raceOn("row-lock", DatabaseKind::Postgres)).value()].kind,
            EventKind::Wait);
    }

    void aDesignThatStoresNothingRunsAlikeOnAnyDatabase() {
        QVERIFY(!firstDifference(raceOn("no-key", DatabaseKind::Postgres),
                                 raceOn("no-key", DatabaseKind::Sqlite)));
    }

    void theMatrixHasARowForEachDesign() {
        const auto rows =
            runMatrix({loadScenario("concurrent-first-use")->scenario, loadScenario("key-reuse")->scenario},
                      {loadDesign("row-lock").value(), loadDesign("reference").value()}, {});
        VERIFY_OK(rows);
        QCOMPARE((*rows)[0][0].effectsText(), "2 charges");
        QVERIFY((*rows)[0][1].broken.contains(Property::OwnReply));
        QCOMPARE((*rows)[1][0].effectsText(), "1 charge, answers 409");
        QCOMPARE((*rows)[1][1].effectsText(), "1 charge, answers 422");
        QCOMPARE((*rows)[1][1].verdictText(), "all hold");
    }

    void eachDemonstrationEndsAsItsLastCaptionSays() {
        const auto files = listFolder(":/lessons/demonstrations");
        QVERIFY(files.size() >= 5);
        for (const Path& file : files) {
            const auto loaded = loadScenario(pathText(file));
            VERIFY_OK(loaded);
            const Trace trace =
                simulate(loaded->scenario, *loadDesignOf(loaded->scenario, file).value()).value();
            QVERIFY2(unmetExpectations(loaded->scenario.expect.value(), trace).empty(),
                     file.string().c_str());
            QCOMPARE(loaded->scenario.bookmarks.back().step, trace.events.size());
        }
    }
};

IDEMLAB_SUITE(CompareTest);

} // namespace idemlab

#include "compare_test.moc"
