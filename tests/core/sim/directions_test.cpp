#include "core/trace/sentences.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class DirectionsTest : public QObject {
    Q_OBJECT

    static Played staged(const std::string& design, const std::string& directions,
                         const std::string& client = {}) {
        return {design, "stage = [{ send = 'phone' }, " + directions + "]" + onePhone + client};
    }

private Q_SLOTS:
    void eachLostMessageLeavesItsOwnMark() {
        const auto lose = [](const std::string& message) {
            const Played run = staged("no-key", "{ drop = 'phone.1', message = '" + message + "' }");
            return QString("%1, %2 charged").arg(run.statuses()).arg(run.effects());
        };
        QCOMPARE(lose("request"), "- 200, 1 charged");
        QCOMPARE(lose("provider-call"), "500 200, 1 charged");
        QCOMPARE(lose("provider-reply"), "500 200, 2 charged");
        QCOMPARE(lose("reply"), "200 200, 2 charged");
    }

    void eachCopiedMessageLeavesItsOwnMark() {
        const auto copy = [](const std::string& design, const std::string& message) {
            const Played run = staged(design, "{ duplicate = 'phone.1', message = '" + message + "' }");
            return QString("%1, %2 charged").arg(run.statuses()).arg(run.effects());
        };
        QCOMPARE(copy("no-key", "request"), "200 200, 2 charged");
        QCOMPARE(copy("claim-first", "request"), "200 200r, 1 charged");
        QCOMPARE(copy("claim-first", "provider-call"), "200, 2 charged");
        QCOMPARE(copy("reference", "provider-call"), "200, 1 charged");
        QCOMPARE(copy("no-key", "provider-reply"), "200, 1 charged");
        QCOMPARE(copy("no-key", "reply"), "200, 1 charged");
    }

    void crashLosesTheCallOnTheWire() {
        QCOMPARE(
            staged("no-key", "{ run = 'phone.1', to = 'before-effect' }, { crash = 'phone.1' }").effects(),
            1);
    }

    void crashEmptiesTheMemoryOfItsProcess() {
        const auto on = [](const std::string& fault) {
            return Played("process-cache", "processes = 1\nstage = [{ send = 'phone' }, "
                                           "{ run = 'phone.1', to = 'before-reply' }, " +
                                               fault + "]" + onePhone);
        };
        QCOMPARE(on("{ drop = 'phone.1', message = 'reply' }").effects(), 1);
        QCOMPARE(on("{ crash = 'phone.1' }").effects(), 2);
    }

    void clientIgnoresAnAttemptThatItGaveUpOn() {
        const Played run = staged("claim-first",
                                  "{ run = 'phone.1', to = 'before-reply' }, { send = 'phone' }, "
                                  "{ drop = 'phone.2', message = 'request' }",
                                  "retries = 1");
        QCOMPARE(run.end.clients.front().belief, Belief::Unknown);
        QCOMPARE(run.broken(), "progress");
    }

    void directionThatCannotReachItsPointSaysSo() {
        QVERIFY(staged("return problem(400, 'no');", "{ run = 'phone.1', to = 'first-write' }")
                    .notes("answers without"));
        const Played blocked =
            staged("row-lock-unique", "{ run = 'phone.1', to = 'after-effect' }, { send = 'phone' }, "
                                      "{ run = 'phone.2', to = 'end' }");
        QVERIFY(blocked.notes("phone.2 cannot go on while it waits for phone.1"));
    }

    void pointAlreadyPassedIsANoOp() {
        const Played run =
            staged("claim-first",
                   "{ run = 'phone.1', to = 'after-effect' }, { run = 'phone.1', to = 'first-write' }");
        QVERIFY(
            std::ranges::none_of(run.trace.events, [](const Event& event) { return event.direction == 2U; }));
    }

    void retryPolicyDecidesWhatAClientBelieves() {
        const std::string lost = "{ drop = 'phone.1', message = 'provider-reply' }";
        QCOMPARE(staged("no-key", lost, "retry_on = ['no-reply']").broken(), "truthful");
        QCOMPARE(staged("no-key", lost, "retries = 0").broken(), "progress");
        QCOMPARE(staged("return problem(409, 'key-reused');", "").statuses(), "409");
        QCOMPARE(staged("return problem(409, 'in-progress');", "").statuses(), "409 409 409");
    }

    void newKeyForEachAttemptProtectsNothing() {
        QCOMPARE(
            staged("reference", "{ drop = 'phone.1', message = 'reply' }", "keys = 'per-attempt'").effects(),
            2);
    }

    void sleepingWorkerLetsTheNextRun() {
        const Played run = staged(R"(
            if ($store->insertOrIgnore('records', ['key' => 'k'])) {
                while ($store->find('records', ['key' => 'other']) === null) { sleep(1); }
            } else {
                $store->insert('records', ['key' => 'other']);
            }
            return $provider->execute($request, 'k');)",
                                  "{ send = 'phone' }");
        QCOMPARE(run.statuses(), "200 200");
        QCOMPARE(run.end.time, 1);
    }

    void workerThatPollsForAnotherCountsAsBlocked() {
        const auto waiting = [](const std::string& condition) {
            return staged(
                "if ($store->insertOrIgnore('records', ['key' => 'k'])) {"
                "  $store->update('records', [], ['value' => $provider->execute($request)->body]); }"
                "for ($i = 0; " +
                    condition +
                    "; $i++) {"
                    "  $body = $store->find('records', [])['value'];"
                    "  if ($body !== null) { return respond(200, $body); }"
                    "  sleep(1); }"
                    "return problem(409, 'in-progress');",
                "{ run = 'phone.1', to = 'after-effect' }, { send = 'phone' }, { run = 'phone.2', to = 'end' "
                "}");
        };
        QCOMPARE(waiting("true").statuses(), "200 200");
        QVERIFY(waiting("true").notes("phone.2 would poll"));
        QCOMPARE(waiting("$i < 3").statuses(), "200 409 200");
    }

    void providerSettingsChangeWhatAKeyMeans() {
        const auto charges = [](const std::string& provider) {
            return staged("return $provider->execute($request, $request->key);",
                          "{ drop = 'phone.1', message = 'reply' }, { jump = '2h' }",
                          "[provider]\n" + provider)
                .effects();
        };
        QCOMPARE(charges(""), 1);
        QCOMPARE(charges("keys = false"), 2);
        QCOMPARE(charges("key_lifetime = '3h'"), 1);
        QCOMPARE(charges("key_lifetime = '1h'"), 2);
    }

    void lookupFindsALostResultWithoutExecuting() {
        const Played run = staged(R"(
            try { return $provider->execute($request, 'k'); }
            catch (ProviderTimeout) { return $provider->lookup('k') ?? problem(503, 'unknown'); })",
                                  "{ drop = 'phone.1', message = 'provider-reply' }");
        QCOMPARE(run.statuses(), "200");
        QCOMPARE(run.effects(), 1);
    }

    void effectInTheSameDatabaseRollsBackWithItsTransaction() {
        const Played run =
            staged("row-lock-unique", "{ run = 'phone.1', to = 'after-effect' }, { crash = 'phone.1' }",
                   "[provider]\nkind = 'same-database'");
        QCOMPARE(run.effects(), 1);
        QCOMPARE(run.broken(), "");
    }

    void whyLeadsFromTheSecondChargeToTheFirstAndToTheEmptyRead() {
        const Played run(orThrow(loadScenario("concurrent-first-use")).scenario,
                         *orThrow(loadDesign("check-then-act")));
        const QString story =
            QString::fromStdString(explainStep(run.trace, run.end.brokenAt.at(Property::Once)));
        QVERIFY2(story.contains("phone.1 charges $50.00.") && story.contains("laptop.1 runs SELECT: no row"),
                 qPrintable(story));
    }
};

IDEMLAB_SUITE(DirectionsTest);

} // namespace idemlab::testing

#include "directions_test.moc"
