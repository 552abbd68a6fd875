#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class RunLimitsTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& handler, int sends, const std::string& clientFields = {}) {
        Scenario scenario = orThrow(parseScenario("format = 1" + onePhone + clientFields, "test.toml"));
        scenario.stage.assign(sends, stage::Send{"phone"});
        const auto trace = simulate(scenario, *designWith(handler));
        return trace ? "accepted" : QString::fromStdString(trace.error().describe());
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

    void tooManyOpenAttemptsAreRefused() {
        QVERIFY(refusalOf("return respond(200, '');", 10'001).contains("limit of 10000 attempts"));
    }
};

IDEMLAB_SUITE(RunLimitsTest);

} // namespace idemlab::testing

#include "limits_test.moc"
