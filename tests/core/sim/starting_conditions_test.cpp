#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {
namespace {

const std::string answersStoredValue =
    "return respond((int) ($store->find('records', ['key' => 'a'])['value'] ?? 404), '');";

QString mistakeIn(const std::string& toml) {
    try {
        const Played run(answersStoredValue, toml);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "no mistake";
}

} // namespace

class StartingConditionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void designAndTraceSeeTheStartingRows() {
        for (const DatabaseKind database : allOf<DatabaseKind>()) {
            const Played run(answersStoredValue,
                             "database = '" + std::string(nameOf(database)) +
                                 "'\nrows.records = [{ key = 'a', value = 418 }, { key = 'b' }]" + onePhone);
            QCOMPARE(run.statuses(), "418");
            QCOMPARE(Playback(run.trace).seek(0).rows.size(), 2U);
        }
    }

    void deletedStartingRowLeavesTheTrace() {
        const Played run("$store->delete('records', ['key' => 'a']); return $provider->execute($request);",
                         "rows.records = [{ key = 'a' }, { key = 'b' }]" + onePhone);
        QCOMPARE(run.end.rows.size(), 1U);
    }

    void rowsOfAMissingTableAreLeftOutWithANote() {
        const Played run("no-key", "rows.orders = [{ id = 'A17' }]" + onePhone);
        QCOMPARE(run.effects(), 1);
        QVERIFY(run.notes("no table 'orders'"));
    }

    void laterAttemptsSendLaterBodiesAndTheLastRepeats() {
        const Played run("return respond($request->body['amount'], '');",
                         "stage = [{ send = 'phone' }]" + onePhone +
                             "raw_body = ['{\"amount\":500}', '{\"amount\":503}']\n"
                             "keys = 'per-attempt'");
        QCOMPARE(run.statuses(), "500 503 503");
    }

    void cardInALaterBodyMustStayOutOfTheLog() {
        const Played run("info('got', $request->body); return problem(503, 'busy');",
                         onePhone + R"(raw_body = ['{}', '{"card":"5555555555554444"}'])");
        QVERIFY(run.broken().contains("clean-logs"));
    }

    void refusedIntentHasNoEffectAndLeavesNoKey() {
        const Played run("$status = $provider->execute($request, 'k')->status;"
                         "return respond($provider->lookup('k') === null ? $status : 200, '');",
                         "intents.order = { refusal = { status = 429, code = 'slow-down' } }\n"
                         "clients.phone.intent = 'order'");
        QCOMPARE(run.statuses(), "429");
        QCOMPARE(run.effects(), 0);
    }

    void writtenScenarioKeepsTheseFields() {
        const Scenario scenario = orThrow(parseScenario(
            "format = 1\n"
            "rows = { orders = [{ id = 'A\"17', total = -5 }, {}], 'odd name' = [] }\n"
            "intents.order.refusal = { status = 503, code = 'maintenance' }\n"
            "clients.phone = { intent = 'order', raw_body = ['{\"a\":1}', '{ \"a\": 2 }', ''] }",
            "test.toml"));
        QCOMPARE(scenario.clients[0].laterBodies.size(), 2U);
        QVERIFY(orThrow(parseScenario(writeScenario(scenario), "test.toml")) == scenario);
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        QTest::newRow("column") << "rows.records = [{ kye = 'a' }]" << "row 1 of 'records'";
        QTest::newRow("collision") << "rows.records = [{ key = 'a' }, { key = 'a' }]" << "unique index";
        QTest::newRow("cell") << "rows.records = [{ key = 1.5 }]" << "a text or an integer";
        QTest::newRow("too many") << "rows.records = [" + QString("{},").repeated(1001) + "]"
                                  << "at most 1000";
        QTest::newRow("no bodies") << "clients.b = { intent = 'order', raw_body = [] }" << "needs a text";
        QTest::newRow("bad body") << "clients.b = { intent = 'order', raw_body = ['{}', '{'] }" << "JSON";
        QTest::newRow("success") << "intents.b.refusal = { status = 200, code = 'ok' }" << "400";
    }

    void mistakesAreNamed() {
        QFETCH(const QString, fields);
        QFETCH(const QString, message);
        const QString mistake = mistakeIn(fields.toStdString() + onePhone);
        QVERIFY2(mistake.contains(message), qPrintable(mistake));
    }
};

IDEMLAB_SUITE(StartingConditionsTest);

} // namespace idemlab::testing

#include "starting_conditions_test.moc"
