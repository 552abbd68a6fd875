#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

namespace idemlab::testing {

class BuiltInsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachScenarioShowsWhatItMust_data() {
        QTest::addColumn<QString>("design");
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<QString>("cell");
        // Charges, and then a property that must break or a status that must be answered.
        const std::vector<std::array<const char*, 5>> table{
            {"", "concurrent-first-use", "dropped-response", "key-reuse", "crash-after-charge"},
            {"no-key", "2 once", "2 once", "2 once", "2 once"},
            {"process-cache", "2 once", "2 once", "2 once", "2 once"},
            {"check-then-act", "2 once", "1", "1 422", "2 once"},
            {"row-lock", "2 once", "1", "1 own-reply", "2 once"},
            {"row-lock-unique", "1 500", "1", "1 own-reply", "2 once"},
            {"claim-first", "1 409", "1", "1 422", "1 progress"},
            {"reference", "1 409", "1", "1 422", "1"},
        };
        for (std::size_t row = 1; row < table.size(); ++row) {
            for (std::size_t column = 1; column < table[0].size(); ++column) {
                QTest::addRow("%s in %s", table[row][0], table[0][column])
                    << table[row][0] << table[0][column] << table[row][column];
            }
        }
    }

    void eachScenarioShowsWhatItMust() {
        QFETCH(QString, design);
        QFETCH(QString, scenario);
        QFETCH(QString, cell);
        // Compiled under another name, so that only the code can decide the outcome.
        const auto unnamed =
            orThrow(compileDesign(orThrow(loadDesign(design.toStdString()))->source, "unnamed.php"));
        const Played run(orThrow(loadScenario(scenario.toStdString())).scenario, *unnamed);
        QCOMPARE(run.effects(), cell.section(' ', 0, 0).toInt());
        const QString shown = cell.section(' ', 1);
        if (shown.isEmpty() || shown.front().isDigit()) {
            QCOMPARE(run.broken(), "");
            QCOMPARE(run.statuses().section(' ', 1, 1).left(shown.size()), shown);
        } else {
            QVERIFY2(run.broken().split(' ').contains(shown), qPrintable(run.broken()));
        }
    }

    void designsWrittenElsewhereRunUnchanged() {
        const Path folder = sharedPath("baselines");
        SKIP_WITHOUT(folder);
        const Scenario crash = orThrow(loadScenario("crash-after-charge")).scenario;
        QCOMPARE(Played(crash, *orThrow(loadDesign("claim_first.php", folder))).broken(), "progress");
        const Played lease(crash, *orThrow(loadDesign("lease.php", folder)));
        QCOMPARE(lease.broken(), "");
        QCOMPARE(lease.effects(), 1);
    }

    void referenceReplaysADecline() {
        const Played run("reference", R"(stage = [{ send = "phone" }, { drop = "phone.1", message = "reply" }]
            [intents.order]
            body = { amount = 5000, currency = "USD", card = "4000000000000002" }
            [clients.phone]
            intent = "order")");
        QCOMPARE(run.statuses(), "402 402r");
        QCOMPARE(run.broken(), "");
    }

    void referenceFreesTheKeyOfAnInvalidRequest() {
        const Played run("reference", R"(
            intents.wrong.body = { amount = -1, currency = "USD" }
            intents.right.body = { amount = 1, currency = "USD" }
            clients.a = { intent = "wrong", key = "k" }
            clients.b = { intent = "right", key = "k" })");
        QCOMPARE(run.statuses(), "400 200");
        QCOMPARE(run.broken(), "");
    }

    void referenceExecutesNothingWhileTheStoreIsDown() {
        for (const std::string health : {"down", "read-only"}) {
            const Played run("reference", fmt::format("stage = [{{ store = '{}' }}, {{ send = 'phone' }}, {{ "
                                                      "run = 'phone.1', to = 'end' }}]{}retries = 0",
                                                      health, onePhone));
            QCOMPARE(run.statuses(), "503");
            QCOMPARE(run.effects(), 0);
        }
    }

    void referenceForgetsAKeyAfterADay() {
        const auto retryAfter = [](const std::string& wait) {
            return Played("reference",
                          "stage = [{ send = 'phone' }, { drop = 'phone.1', message = 'reply' }, { jump = '" +
                              wait + "' }, { sweep = true }]" + onePhone);
        };
        QCOMPARE(retryAfter("24h").statuses(), "200 200r");
        QCOMPARE(retryAfter("24h 1s").effects(), 2);
    }

    void referenceNeedsAKeyOnlyWhereARepeatDoesHarm() {
        const Played run("reference", R"(
            intents.add = { request = "PATCH /api/v1/balance", body = { amount = 1, currency = "USD" } }
            intents.get = { request = "get /api/v1/balance" }
            intents.set = { request = "PUT /api/v1/balance", body = { amount = 1, currency = "USD" } }
            clients.a = { intent = "add", keys = "none" }
            clients.b = { intent = "get", keys = "none" }
            clients.c = { intent = "set", keys = "none" })");
        QCOMPARE(run.statuses(), "400 200 200");
        QCOMPARE(run.broken(), "");
    }
};

IDEMLAB_SUITE(BuiltInsTest);

} // namespace idemlab::testing

#include "built_ins_test.moc"
