#include "core/search/search.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class PollingTest : public QObject {
    Q_OBJECT

    /// The first to claim the key charges. Whoever finds the claim unfinished does `whilePending`.
    static std::shared_ptr<const Design> claimThen(const std::string& whilePending) {
        return orThrow(compileDesign(R"(<?php
            function schema(): array {
                return ['claims' => ['columns' => ['key' => 'text', 'body' => 'text', 'at' => 'int'], 'unique' => ['key']],
                        'marks' => ['columns' => ['at' => 'int', 'text' => 'text', 'once' => 'int', 'until' => 'int'],
                                    'unique' => ['once'], 'expires' => 'until']];
            }
            function half(float $number): float { return $number / 2; }
            function handle(Request $request, Store $store, Provider $provider, Memory $memory): Response {
                $id = ['key' => 'k'];
                if ($store->insertOrIgnore('claims', $id + ['at' => now()])) {
                    $result = $provider->execute($request);
                    $store->update('claims', $id, ['body' => $result->body]);
                    return $result;
                }
                $claim = $store->find('claims', $id);
                if ($claim['body'] === null) { )" +
                                         whilePending + R"( }
                return $claim['body'] === null ? problem(409, 'in-progress') : replay(200, $claim['body']);
            })",
                                     "polls.php"));
    }

    static SearchResult searchRace(const Design& design, const SearchOptions& options,
                                   const std::vector<std::string>& retryOn = Client().retryOn) {
        Scenario scenario = orThrow(loadScenario("concurrent-first-use")).scenario;
        for (Client& client : scenario.clients) {
            client.retryOn = retryOn;
        }
        return orThrow(search(scenario, design, options));
    }

    static constexpr Bounds twoAttemptsInAll{2, 1, 0, 0, 0};
    static inline const std::string poll = "{ sleep(1); $claim = $store->find('claims', $id); }";

private Q_SLOTS:
    void aLongWaitCostsNoMoreStatesThanAShortOne_data() {
        QTest::addColumn<QString>("loop");
        QTest::newRow("counted") << "for ($i = 0; $i < %1 && $claim['body'] === null; $i++)";
        QTest::newRow("deadline") << "for ($end = now() + %1; now() < $end && $claim['body'] === null;)";
        QTest::newRow("elapsed") << "for ($start = now(); now() - $start < %1 && $claim['body'] === null;)";
        QTest::newRow("lease") << "while ($claim['at'] + %1 > now() && $claim['body'] === null)";
    }
    void aLongWaitCostsNoMoreStatesThanAShortOne() {
        QFETCH(QString, loop);
        const auto waiting = [&](int seconds) {
            return searchRace(
                *claimThen(loop.arg(seconds).toStdString() + poll),
                {.bounds = {.crashes = 0, .jumps = 0, .providerDrops = false}, .maxStates = 20'000});
        };
        const SearchResult longer = waiting(30);
        QCOMPARE(longer.verdict, Verdict::Holds);
        QCOMPARE(longer.states, waiting(3).states);
    }

    void givingUpAndChargingIsFoundAfterTheWait() {
        const auto design =
            claimThen("for ($i = 0; $i < 20 && $claim['body'] === null; $i++)" + poll +
                      "if ($claim['body'] === null) { return $provider->execute($request); }");
        QVERIFY(searchRace(*design, {.bounds = twoAttemptsInAll}).violations.contains(Property::Once));
    }

    // A worker that runs out of steps answers 500, which these clients take for a failure.
    void waitingUntilADeadlineRunsOutOfStepsOnlyIfItIsFarOff() {
        const auto verdict = [](const std::string& seconds) {
            const auto design = claimThen("for ($end = now() + " + seconds +
                                          "; now() < $end && $claim['body'] === null;)" + poll);
            return searchRace(*design, {.bounds = twoAttemptsInAll}, {"no-reply", "409"}).verdict;
        };
        QCOMPARE(verdict("90"), Verdict::Holds);
        QCOMPARE(verdict("110"), Verdict::Broken);
    }

    // Each is true only because a second has passed between $t and $u.
    void noWayOfTellingThatTimeHasPassedIsMissed_data() {
        QTest::addColumn<QString>("test");
        for (const char* test :
             {"$u > $t",
              "$u !== $t",
              "$u == $t + 1",
              "1 + $t === $u",
              "($t <=> $u) < 0",
              "$u - $t",
              "$u - $t === 1",
              "$u - $t - 1 === 0",
              "$t - $u < 0",
              "$u - $t > $t - $t",
              "'ab'[$u - $t] === 'b'",
              "array_slice([0, 1], $u - $t)[0] === 1",
              "sleep($u - $t) + now() > $u",
              "$store->insert('marks', ['at' => $u - $t]) ?? $store->find('marks', ['at' => 1])",
              "-$u < -$t",
              "$u % 2",
              "$u & 1",
              "~$u !== ~$t",
              "$u * 1000 > $t * 1000",
              "$u / 60 > $t / 60",
              "$u + 0.5 > $t + 1",
              "half($u) > half($t)",
              "\"$u\" !== \"$t\"",
              "\"$t\" != $u",
              "[$t] !== [$u]",
              "[$t] < [$u]",
              "count([$t => 1, $u => 1]) > 1",
              "count(array_flip([$t, $u])) > 1",
              "!in_array($u, [$t], true)",
              "max($t, $u) !== min($t, $u)",
              "json_encode([$t]) !== json_encode([$u])",
              "match ($u) { $t => false, default => true }",
              "respond(200, [$t])->body !== respond(200, [$u])->body",
              "$memory->set('t', $t) ?? $memory->get('t') < $u",
              "$store->insert('marks', ['at' => $t]) ?? $store->find('marks', ['at' => $u]) === null",
              "$store->insert('marks', ['text' => $u]) ?? $store->find('marks', ['text' => '1800000001'])",
              "$store->insert('marks', ['once' => $t]) ?? $store->insertOrIgnore('marks', ['once' => $u])"}) {
            QTest::newRow(test) << test;
        }
    }
    void noWayOfTellingThatTimeHasPassedIsMissed() {
        QFETCH(QString, test);
        const auto verdict = [&](const std::string& seconds) {
            const auto design = claimThen("$t = now(); sleep(" + seconds + "); $u = now(); if (" +
                                          test.toStdString() + ") { return $provider->execute($request); }");
            return searchRace(*design, {.bounds = twoAttemptsInAll}).verdict;
        };
        QCOMPARE(verdict("1"), Verdict::Broken);
        QCOMPARE(verdict("0"), Verdict::Holds);
    }

    void waitingOutTheLeaseOfADeadOwnerIsProved_data() {
        QTest::addColumn<QString>("stillLeased");
        QTest::addColumn<DatabaseKind>("database");
        QTest::newRow("until") << "$record['lease_until'] >= now()" << DatabaseKind::MariaDb;
        QTest::newRow("since") << "now() - $record['lease_until'] < 0" << DatabaseKind::Sqlite;
    }
    void waitingOutTheLeaseOfADeadOwnerIsProved() {
        QFETCH(QString, stillLeased);
        QFETCH(DatabaseKind, database);
        QString source = QString::fromStdString(orThrow(loadDesign("reference"))->source);
        const QString answers = "    if ($record['state'] === 'completed') {";
        QVERIFY(source.contains(answers));
        source.replace("LEASE_SECONDS = 30", "LEASE_SECONDS = 8");
        source.replace(answers, "while ($record['state'] !== 'completed' && " + stillLeased +
                                    ") { sleep(1); $record = $store->find('records', $id); }" + answers);
        Scenario scenario = orThrow(loadScenario("concurrent-first-use")).scenario;
        scenario.database = database;
        const auto design = orThrow(compileDesign(source.toStdString(), "waits.php"));
        const Bounds oneCrash{.attempts = 2, .drops = 0, .crashes = 1, .jumps = 0};
        QCOMPARE(orThrow(search(scenario, *design, {.bounds = oneCrash, .maxStates = 100'000})).verdict,
                 Verdict::Holds);
    }

    void aLongSleepOutlastsALongLease() {
        const auto verdict = [](const std::string& seconds) {
            const auto design =
                claimThen("sleep(" + seconds +
                          "); if (now() > $claim['at'] + 86400) { return $provider->execute($request); }");
            return searchRace(*design, {.bounds = twoAttemptsInAll}).verdict;
        };
        QCOMPARE(verdict("86400"), Verdict::Holds);
        QCOMPARE(verdict("86401"), Verdict::Broken);
    }

    void aSleepCanDecideWhetherTheSweeperTakesARow() {
        const auto verdict = [](const std::string& seconds) {
            const auto design = claimThen(
                "$store->insert('marks', ['until' => now() + 3600]); sleep(" + seconds +
                "); if ($store->find('marks', []) === null) { return $provider->execute($request); }");
            return searchRace(*design, {.bounds = {2, 1, 0, 0, 1}}).verdict;
        };
        QCOMPARE(verdict("0"), Verdict::Holds);
        QCOMPARE(verdict("1"), Verdict::Broken);
    }
};

IDEMLAB_SUITE(PollingTest);

} // namespace idemlab::testing

#include "polling_test.moc"
