#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class PropertiesTest : public QObject {
    Q_OBJECT

    static std::string twoOrdersOneKey(const std::string& between = {}) {
        return "stage = [{ send = 'a' }, { run = 'a.1', to = 'end' }, " + between + R"(]
            intents.first.body = { amount = 1, currency = "USD" }
            intents.second.body = { amount = 2, currency = "USD" }
            clients.a = { intent = "first", key = "k" }
            clients.b = { intent = "second", key = "k" }
            )";
    }

private Q_SLOTS:
    void keyMayCauseASecondEffectOnlyAfterADay() {
        QCOMPARE(Played("no-key", twoOrdersOneKey("{ jump = '23h' }")).broken(), "once");
        QCOMPARE(Played("no-key", twoOrdersOneKey("{ jump = '25h' }")).broken(), "");
    }

    void providerKeyPassesOffAnotherIntentsResult() {
        const std::string design = "return $provider->execute($request, $request->key);";
        QCOMPARE(Played(design, twoOrdersOneKey()).broken(), "own-reply truthful");
        QCOMPARE(Played(design, twoOrdersOneKey() + "provider.compare_payload = true").broken(), "");
    }

    void refundMayNameItsCharge() {
        const Played run("no-key", R"(
            intents.pay.body = { amount = 100, currency = "USD" }
            intents.part = { request = "POST /api/v1/refunds", body = { charge = "ch_1", amount = 60 } }
            intents.rest = { request = "POST /api/v1/refunds", body = { charge = "ch_1", amount = 60 } }
            intents.list = { request = "GET /api/v1/charges" }
            clients = { a.intent = "pay", b.intent = "part", c.intent = "rest", d.intent = "list" })");
        QCOMPARE(run.statuses(), "200 200 400 200");
        QCOMPARE(run.broken(), "");
    }

    void replyThatChangesItsBytesIsNotTheSame() {
        const Played run(
            "$r = $provider->execute($request, 'k'); return respond($r->status, $r->body . token());",
            "stage = [{ send = 'phone' }, { drop = 'phone.1', message = 'reply' }]" + onePhone);
        QCOMPARE(run.broken(), "same-reply");
    }

    void successWithoutAnEffectIsALie() {
        QCOMPARE(Played("return respond(200, '{}');", onePhone).broken(), "truthful progress");
    }

    void effectAfterAFailureIsALie() {
        const Played run("claim-first",
                         "stage = [{ send = 'phone' }, { run = 'phone.1', to = 'before-effect' }, "
                         "{ send = 'phone' }, { run = 'phone.2', to = 'end' }]" +
                             onePhone + "retry_on = ['no-reply']");
        QCOMPARE(run.broken(), "truthful");
    }

    void refusingEverythingMakesNoProgress() {
        QCOMPARE(Played("return problem(400, 'no');", onePhone).broken(), "progress");
        QCOMPARE(Played("return problem(400, 'no');", onePhone + "keys = 'none'").broken(), "");
    }

    void cardNumberInTheLogIsCaughtWhereverItStands() {
        const auto logging = [](const std::string& call) {
            return Played(call + "; return $provider->execute($request);", onePhone).broken();
        };
        QCOMPARE(logging("info('paying', ['key' => $request->key])"), "");
        QCOMPARE(logging("info('paying', ['deep' => [$request->body]])"), "clean-logs");
        QCOMPARE(logging("info(\"body {$request->rawBody}\")"), "clean-logs");
    }

    void lateWriteOverwritesANewerOneUnlessItsVersionIsChecked() {
        const auto race = [](const std::string& guard) {
            return Played("reference",
                          R"(stage = [{ send = "a" }, { send = "b" }, { run = "b.1", to = "end" }]
                intents.old = { request = "PUT /api/v1/balance", body = { amount = 100)" +
                              guard + R"( } }
                intents.new = { request = "PUT /api/v1/balance", body = { amount = 50 }, after = "old" }
                clients = { a.intent = "old", b.intent = "new" })");
        };
        QCOMPARE(race("").broken(), "latest-wins");
        QCOMPARE(race(", if_version = 0").broken(), "");
    }

    void lateWriteOverwritesOneThatIsNewerOnlyThroughAnother() {
        const auto race = [](const std::string& account) {
            return Played("reference",
                          R"(stage = [{ send = "a" }, { send = "c" }, { run = "c.1", to = "end" }]
                clients = { a.intent = "old", c.intent = "newest" }
                intents.old = { request = "PUT /api/v1/balance", body = { amount = 100 }, account = "acme" }
                intents.new = { request = "PUT /api/v1/balance", body = { amount = 70 }, after = "old" }
                [intents.newest]
                request = "PUT /api/v1/balance"
                body = { amount = 50 }
                after = "new"
                account = )" + account);
        };
        QCOMPARE(race("'acme'").broken(), "latest-wins");
        QCOMPARE(race("'other'").broken(), "");
    }

    void settingMayRepeatButAddingMayNot() {
        const auto repeats = [](const std::string& method) {
            const Played run("no-key",
                             "stage = [{ send = 'a' }, { drop = 'a.1', message = 'reply' }]\n"
                             "clients.a.intent = 'x'\nintents.x = { body = { amount = 100 }, request = '" +
                                 method + " /api/v1/balance' }");
            return run.end.broken().contains(Property::Once);
        };
        QVERIFY(!repeats("PUT"));
        QVERIFY(repeats("PATCH"));
    }

    void expectationsNameEachDifference() {
        const std::string toml =
            "format = 1\nstage = [{ send = 'phone' }, { drop = 'phone.1', message = 'reply' }]" + onePhone +
            "[expect]\neffects = { charge = 1 }\nstatuses = [200, 200]\n"
            "beliefs = { phone = 'done' }\nrows = 1\nbroken = []";
        const Scenario scenario = orThrow(parseScenario(toml, "t"));
        QVERIFY(unmetExpectations(*scenario.expect, Played(scenario, *orThrow(loadDesign("reference"))).trace)
                    .empty());
        const std::vector<std::string> unmet{"Expected 1 charge, but the ledger has 2.",
                                             "Expected 1 row in the store, but found 0.",
                                             "Expected no property to break, but once, same-reply broke."};
        QCOMPARE(unmetExpectations(*scenario.expect, Played(scenario, *orThrow(loadDesign("no-key"))).trace),
                 unmet);
    }
};

IDEMLAB_SUITE(PropertiesTest);

} // namespace idemlab::testing

#include "properties_test.moc"
