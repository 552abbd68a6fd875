#include "core/search/orderings.h"
#include "core/search/suite.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class SuiteTest : public QObject {
    Q_OBJECT

    static SearchResult searchCase(const Design& design, const std::string& name,
                                   DatabaseKind database = {}) {
        return orThrow(checkSuite(design, {.database = database, .cases = {name}})).overall;
    }

    static Scenario race() { return orThrow(loadScenario("concurrent-first-use")).scenario; }

private Q_SLOTS:
    void suiteFindsTheFlawOfEachUnsafeDesign_data() {
        QTest::addColumn<QString>("design");
        QTest::addColumn<QString>("inCase");
        QTest::addColumn<QString>("property");
        const auto row = [](const char* design, const char* inCase, const char* property) {
            QTest::addRow("%s, %s", design, inCase) << design << inCase << property;
        };
        row("no-key", "missing-key", "once");
        row("process-cache", "late-retry", "once");
        row("check-then-act", "same-key", "once");
        row("check-then-act", "other-account", "own-reply");
        row("row-lock", "same-key", "once");
        row("row-lock", "changed-amount", "own-reply");
        row("row-lock-unique", "same-key", "once");
        row("claim-first", "same-key", "progress");
    }

    void suiteFindsTheFlawOfEachUnsafeDesign() {
        QFETCH(QString, design);
        QFETCH(QString, inCase);
        QFETCH(QString, property);
        const SearchResult result =
            searchCase(*orThrow(loadDesign(design.toStdString())), inCase.toStdString());
        QVERIFY(result.violations.contains(*parseName<Property>(property.toStdString())));
        const Scenario& run = result.counterexample.value();
        QCOMPARE(Played(run, *orThrow(loadDesignOf(run, {}))).end.broken().names(),
                 result.violations.names());
    }

    void referenceHoldsOnEveryDatabase() {
        const auto reference = orThrow(loadDesign("reference"));
        for (const DatabaseKind database : allOf<DatabaseKind>()) {
            const SuiteResult suite = orThrow(checkSuite(*reference, {.database = database}));
            QVERIFY2(suite.overall.verdict == Verdict::Holds, suite.overall.explanation.c_str());
            QCOMPARE(suite.cases.size(), 11U);
        }
    }

    void counterexampleHasNoNeedlessDirection() {
        const auto design = orThrow(loadDesign("row-lock-unique"));
        const Scenario run = searchCase(*design, "same-key").counterexample.value();
        const std::vector<Direction> crashAfterCharge{
            stage::Send{"phone"}, stage::Run{"phone.1", Point::AfterEffect}, stage::Crash{"phone.1"}};
        QVERIFY2(run.stage == crashAfterCharge, writeScenario(run).c_str());
    }

    void eachBoundOpensItsOwnFailures() {
        const auto design = orThrow(loadDesign("claim-first"));
        const auto verdict = [&](Bounds bounds) {
            return orThrow(search(race(), *design, {.bounds = bounds})).verdict;
        };
        QCOMPARE(verdict({.drops = 0, .crashes = 0}), Verdict::Holds);
        QCOMPARE(verdict({.drops = 0, .crashes = 1}), Verdict::Broken);
        QCOMPARE(verdict({.drops = 1, .crashes = 0}), Verdict::Broken);
        QCOMPARE(verdict({.drops = 1, .crashes = 0, .providerDrops = false}), Verdict::Holds);
    }

    void failureThatNeedsAThirdAttemptIsFoundOnlyWithThree() {
        const auto design =
            designWith("$store->insertOrIgnore('records', ['key' => 'a']) ||"
                       "$store->insertOrIgnore('records', ['key' => 'b']) || $provider->execute($request);"
                       "return $provider->execute($request, 'k');");
        const auto verdict = [&](int clients, int attempts) {
            Scenario scenario = race();
            return orThrow(search(scenario, *design, {{clients, attempts, 0, 0, 0}, {Property::Once}}))
                .verdict;
        };
        QCOMPARE(verdict(2, 1), Verdict::Holds);
        QCOMPARE(verdict(1, 2), Verdict::Holds);
        QCOMPARE(verdict(3, 1), Verdict::Broken);
        QCOMPARE(verdict(1, 3), Verdict::Broken);
    }

    // The play-out makes two attempts of its own.
    void aClientThatRetriesOnlyAfterAReplyKeepsToItsAttempts() {
        const auto design = designWith(R"(
            foreach (['first', 'second', 'third', 'fourth'] as $turn) {
                if ($store->insertOrIgnore('records', ['key' => $turn])) { return problem(503, 'busy'); }
            }
            $provider->execute($request);
            return $provider->execute($request);)");
        Scenario scenario = blankScenario();
        scenario.clients.front().retryOn = {"5xx"};
        const auto verdict = [&](int attempts) {
            return orThrow(search(scenario, *design,
                                  {.bounds = {1, attempts, 0, 0, 0}, .properties = {Property::Once}}))
                .verdict;
        };
        QCOMPARE(verdict(2), Verdict::Holds);
        QCOMPARE(verdict(3), Verdict::Broken);
    }

    void waitingWithoutEndIsSearchedAsALoop() {
        const auto design = designWith(R"(
            if ($store->insertOrIgnore('records', ['key' => 'k'])) {
                $result = $provider->execute($request);
                $store->update('records', ['key' => 'k'], ['value' => $result->body]);
                return $result;
            }
            while (($body = $store->find('records', ['key' => 'k'])['value']) === null) { sleep(1); }
            return replay(200, $body);)");
        const Bounds quiet{.crashes = 0, .jumps = 0, .providerDrops = false};
        QCOMPARE(orThrow(search(race(), *design, {.bounds = quiet, .maxStates = 5000})).verdict,
                 Verdict::Holds);
        QCOMPARE(orThrow(search(race(), *design, {})).violations.names(),
                 std::vector<std::string>{"progress"});
    }

    void runningOutOfStatesOrPatienceProvesNothing() {
        const auto reference = orThrow(loadDesign("reference"));
        const SearchResult cut = orThrow(search(race(), *reference, {.maxStates = 100}));
        QCOMPARE(cut.verdict, Verdict::Unfinished);
        QCOMPARE(cut.states, 100);
        const SearchOptions cancelled{.onProgress = [](std::int64_t) { return false; }};
        QCOMPARE(orThrow(checkSuite(*reference, {.search = cancelled})).overall.verdict, Verdict::Unfinished);
    }

    void orderingsAreCountedWhenFewAndSampledWhenMany() {
        const auto noKey = orThrow(loadDesign("no-key"));
        // Two attempts of five steps each interleave in 10! / (5! 5!) ways.
        const Orderings few = orThrow(divideOrderings(race(), *noKey, {.bounds = {2, 1, 0, 0, 0}}));
        QVERIFY(few.counted);
        QCOMPARE(few.byEffects, (std::map<std::int64_t, double>{{2, 252}}));

        const Orderings many = orThrow(divideOrderings(race(), *orThrow(loadDesign("check-then-act")),
                                                       {.bounds = {2, 1, 0, 0, 0}, .maxStates = 10}));
        QVERIFY(!many.counted);
        QVERIFY(many.byEffects.at(1) > 0 && many.byEffects.at(2) > 0);
    }
};

IDEMLAB_SUITE(SuiteTest);

} // namespace idemlab::testing

#include "suite_test.moc"
