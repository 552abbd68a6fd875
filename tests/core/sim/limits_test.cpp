#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class RunLimitsTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& handler, int sends, const std::string& clientFields = {}) {
        Scenario scenario = orThrow(parseScenario("format = 1" + onePhone + clientFields, "test.toml"));
        scenario.stage.assign(sends, stage::Send{"phone"});
        return refusalOf(handler, scenario);
    }

    static QString refusalOf(const std::string& handler, const Scenario& scenario) {
        const auto trace = simulate(scenario, *designWith(handler));
        return trace ? "accepted" : QString::fromStdString(trace.error().describe());
    }

    /// Every attempt stands before its effect, and only then does any go on.
    static Scenario pileOf(int attempts, DatabaseKind database) {
        Scenario scenario = orThrow(parseScenario("format = 1" + onePhone, "test.toml"));
        scenario.database = database;
        for (int number = 1; number <= attempts; ++number) {
            scenario.stage.emplace_back(stage::Send{"phone"});
            scenario.stage.emplace_back(stage::Run{"phone." + std::to_string(number), Point::BeforeEffect});
        }
        return scenario;
    }

private Q_SLOTS:
    void aLargeBodySentOftenIsRefused() {
        const std::string body = "raw_body = '{\"note\":\"" + std::string(1'000'000, 'x') + "\"}'";
        QCOMPARE(refusalOf("return respond(200, '');", 2, body), "accepted");
        QVERIFY(refusalOf("return respond(200, '');", 200, body).contains("limit of 128 MiB"));
    }

    void largeRecordsAreRefused() {
        const std::string stores = "$text = 'x'; for ($i = 0; $i < 23; $i++) { $text .= $text; }"
                                   "$store->insert('records', ['value' => $text]); return respond(200, '');";
        QCOMPARE(refusalOf(stores, 2), "accepted");
        QVERIFY(refusalOf(stores, 20).contains("limit of 128 MiB"));
    }

    void tooManyOpenTransactionsAreRefused() {
        const std::string begins = "$store->begin(); return $provider->execute($request);";
        QCOMPARE(refusalOf(begins, pileOf(1000, DatabaseKind::Postgres)), "accepted");
        QVERIFY(
            refusalOf(begins, pileOf(1001, DatabaseKind::Postgres)).contains("limit of 1000 transactions"));
    }

    // Each snapshot that ends changes who sees each row's old version, and each row lists them all.
    void theListsOfWhoSeesOldRowsCountAsText() {
        const std::string inserts =
            "$store->begin(); $store->insert('records', ['key' => token()]);"
            "$result = $provider->execute($request); $store->commit(); return $result;";
        QCOMPARE(refusalOf(inserts, pileOf(20, DatabaseKind::PostgresRepeatableRead)), "accepted");
        QVERIFY(refusalOf(inserts, pileOf(600, DatabaseKind::PostgresRepeatableRead))
                    .contains("limit of 128 MiB"));
    }

    void tooManyOpenAttemptsAreRefused() {
        QVERIFY(refusalOf("return respond(200, '');", 10'001).contains("limit of 10000 attempts"));
    }
};

IDEMLAB_SUITE(RunLimitsTest);

} // namespace idemlab::testing

#include "limits_test.moc"
