#include "tests/support/server/thread_server.h"
#include "tests/support/testing.h"

namespace idemlab::live {

using namespace testing;

class IdempotencyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sixtyFourSimultaneousFirstUsesChargeOnce() {
        const ThreadServer server;
        const auto replies = sendTogether(std::vector(64, server.chargeRequest("k")));
        const std::string body = server.charge("k").body;
        for (const ApiReply& reply : replies) {
            QVERIFY(reply.status == 409 ? reply.header("Retry-After") == "1" : reply.body == body);
        }
        QCOMPARE(std::ranges::count_if(replies, [](auto& r) { return r.status == 200 && !r.replayed(); }), 1);
        QCOMPARE(server.charges(), 1);
    }

    void aRetryAfterADroppedReplyGetsTheSameBytesAndOneCharge() {
        const ThreadServer server;
        server.arm(R"({"fault":"drop-reply","key":"k1","times":2})");
        QCOMPARE(server.charge("other").status, 200);
        QCOMPARE(server.charge("k1").status, 0);
        QCOMPARE(server.charges("k1"), 1);
        QCOMPARE(server.charge("k1").status, 0);
        const ApiReply retry = server.charge(R"("k1")", R"({ "currency": "USD", "amount": 5000 })");
        QVERIFY(retry.replayed());
        QCOMPARE(retry.body, server.call("GET", "/api/v1/charges/" + retry.text("id")).body);
        QCOMPARE(server.charges("k1"), 1);
        QVERIFY(!server.charge("K1").replayed());
    }

    void aChangedAmountIsRefusedAndExecutesNothing() {
        const ThreadServer server;
        server.charge("k");
        const ApiReply changed = server.charge("k", R"({"amount":9000,"currency":"USD"})");
        QCOMPARE(changed.status, 422);
        QCOMPARE(changed.header("Content-Type"), "application/problem+json");
        QCOMPARE(changed.text("code"), "key-reused");
        QCOMPARE(server.charges(), 1);
    }

    void aDeclineIsReplayedButAnInvalidRequestLeavesItsKeyFree() {
        const ThreadServer server;
        const std::string declined = R"({"amount":1,"currency":"USD","card":"4000000000000002"})";
        const ApiReply first = server.charge("d", declined);
        QCOMPARE(first.status, 402);
        QCOMPARE(first.text("code"), "card_declined");
        QCOMPARE(server.charge("d", declined).body, first.body);
        QCOMPARE(server.charge("k", R"({"amount":-1,"currency":"USD"})").status, 400);
        QCOMPARE(server.charges(), 0);
        QCOMPARE(server.charge("k").status, 200);
    }

    void aDroppedRequestExecutesNothingAndSparesOtherFaults() {
        const ThreadServer server;
        server.arm(R"({"fault":"drop-request"})");
        server.arm(R"({"fault":"store-down"})");
        QCOMPARE(server.call("GET", "/api/v1/charges").status, 200);
        QCOMPARE(server.charge("k").status, 0);
        QCOMPARE(server.charge("k").status, 503);
        QCOMPARE(server.charges(), 0);
        QCOMPARE(server.charge("k").status, 200);
    }

    void afterACrashRetriesGet409UntilTheLeaseEnds_data() {
        QTest::addColumn<QString>("point");
        QTest::addColumn<int>("charged");
        QTest::newRow("before") << "before-effect" << 0;
        QTest::newRow("after") << "after-effect" << 1;
    }

    void afterACrashRetriesGet409UntilTheLeaseEnds() {
        QFETCH(QString, point);
        const ThreadServer server;
        server.arm(writeJson(Array{{"fault", "crash"}, {"at", point.toStdString()}}));
        QCOMPARE(server.charge("k").status, 0);
        QTEST(server.charges(), "charged");
        QCOMPARE(server.charge("k").status, 409);
        server.advanceClock(31);
        QCOMPARE(server.charge("k").status, 200);
        QCOMPARE(server.charges(), 1);
    }

    void aProviderTimeoutChargesOnceAndTheRetryLearnsIt() {
        const ThreadServer server;
        server.arm(R"({"fault":"provider-timeout"})");
        QCOMPARE(server.charge("k").status, 504);
        QCOMPARE(server.charges(), 1);
        QCOMPARE(server.charge("k").status, 200);
        QCOMPARE(server.charges(), 1);
    }

    void aClientThatHangsUpDoesNotStopItsWorker() {
        const ThreadServer server;
        server.arm(R"({"fault":"hold","at":"before-effect"})");
        HttpCall abandoned = server.chargeRequest("k");
        abandoned.abandon = true;
        std::ignore = sendTogether({abandoned});
        QTRY_COMPARE(server.held(), 1);
        QCOMPARE(server.charge("k").status, 409);
        server.release();
        QTRY_VERIFY(server.charge("k").replayed());
        QCOMPARE(server.charges(), 1);
    }

    void anOpenTransactionDoesNotFreezeTheServer() {
        const ThreadServer server("row-lock");
        server.charge("done");
        server.arm(R"({"fault":"hold","at":"after-effect"})");
        auto held = server.chargeLater("held");
        QTRY_COMPARE(server.held(), 1);
        QVERIFY(server.charge("done").replayed());
        server.advanceClock(1);
        QCOMPARE(server.get("/_idemlab/records")["tables"].asArray().entry(0).value.asArray().size(), 1U);
        server.release();
        QCOMPARE(held.get().status, 200);
    }

    void theClockIsSharedAndKeptAndExpiredRecordsAreSwept() {
        ThreadServer one;
        one.charge("k");
        {
            const ThreadServer two("reference", one.folder());
            two.advanceClock(23 * 3600);
            QVERIFY(two.charge("k").replayed());
        }
        QCOMPARE(one.call("POST", "/_idemlab/clock", {}, R"({"advance":3700})").json()["swept"], Value(1));
        one.stop();
        const ThreadServer again("reference", one.folder());
        QCOMPARE(again.get("/_idemlab/clock")["offset"], Value(23 * 3600 + 3700));
        QVERIFY(!again.charge("k").replayed());
    }

    void theSweeperRunsInTheBackgroundAndSleepFollowsTheClock() {
        const ThreadServer server(R"(<?php
            function schema(): array { return ['t' => ['columns' => ['until' => 'int'], 'expires' => 'until']]; }
            function handle(Store $store, Provider $provider, Request $request): Response {
                $store->insert('t', ['until' => now() - 1]);
                $store->insert('t', ['until' => now() + 9000]);
                sleep(3600);
                return $provider->execute($request);
            })");
        auto sleeper = server.chargeLater("k");
        QTRY_VERIFY(server.call("GET", "/_idemlab/trace").body.find(R"("sweep")") != std::string::npos);
        QCOMPARE(server.charges(), 0);
        server.advanceClock(3600);
        QCOMPARE(sleeper.get().status, 200);
        QCOMPARE(server.get("/_idemlab/records")["tables"]["t"].asArray().size(), 1U);
    }

    void theLogSaysWhatBecameOfEachRequest() {
        ThreadServer server;
        server.charge("k");
        server.charge("k");
        server.charge("k", R"({"amount":1,"currency":"USD"})");
        QStringList lines = QString::fromStdString(server.stop()).trimmed().split('\n');
        std::ranges::for_each(lines, [](QString& line) { line = line.section(' ', 1).simplified(); });
        QCOMPARE(lines, (QStringList{"200 executed POST /api/v1/charges key=k",
                                     "200 replayed POST /api/v1/charges key=k",
                                     "422 refused POST /api/v1/charges key=k key-reused"}));
    }

    void aFolderOfTheFirstFormatStillReplays() {
        const QTemporaryDir copy;
        const Path fixture = sourcePath("tests/fixtures/data-folder-1");
        std::filesystem::copy(fixture, copy.path().toStdString());
        const ThreadServer server("claim-first", copy.path().toStdString());
        const ApiReply replay = server.charge("fixture");
        QVERIFY(replay.replayed());
        QCOMPARE(server.call("GET", "/api/v1/charges/" + replay.text("id"), {{"Idempotency-Key", "r"}}).body,
                 replay.body);
        QCOMPARE(server.charges("fixture"), 1);
    }
};

IDEMLAB_SUITE(IdempotencyTest);

} // namespace idemlab::live

#include "idempotency_test.moc"
