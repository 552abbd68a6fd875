#include "core/editing/cast.h"
#include "tests/core/editing/desk.h"
#include "tests/support/testing.h"

namespace idemlab::editing {

class FaultsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void raceBringsBothWorkersToTheirFirstWrite() {
        Desk desk("no-key");
        desk.apply(race(desk.run(), {}));
        QCOMPARE(desk.directions(),
                 QStringList({"send = phone", "send = laptop", "run = phone.1, to = first-write",
                              "run = laptop.1, to = first-write"}));
        QCOMPARE(desk.scenario.clients[0].key, desk.scenario.clients[1].key);
    }

    void oneStagingCarriesOverToEveryDesign_data() {
        QTest::addColumn<QString>("design");
        QTest::addColumn<QList<int>>("charges"); // after race, drop, reuse and crash
        QTest::newRow("no-key") << "no-key" << QList{2, 2, 2, 2};
        QTest::newRow("process-cache") << "process-cache" << QList{2, 2, 2, 2};
        QTest::newRow("check-then-act") << "check-then-act" << QList{2, 1, 1, 2};
        QTest::newRow("row-lock") << "row-lock" << QList{2, 1, 1, 2};
        QTest::newRow("row-lock-unique") << "row-lock-unique" << QList{1, 1, 1, 2};
        QTest::newRow("claim-first") << "claim-first" << QList{1, 1, 1, 1};
        QTest::newRow("reference") << "reference" << QList{1, 1, 1, 1};
    }

    void oneStagingCarriesOverToEveryDesign() {
        QFETCH(QString, design);
        QFETCH(QList<int>, charges);
        for (const BuiltIn& stagedOn : builtInDesigns()) {
            QList<int> found;
            for (const auto edit : {race, drop, reuseKey, crash}) {
                Desk desk(stagedOn.name);
                desk.apply(edit(desk.run(), {}));
                found << static_cast<int>(Desk(design.toStdString(), desk.scenario).charges());
            }
            QCOMPARE(found, charges);
        }
    }

    void droppingAgainLosesTheRetrysReply() {
        Desk desk("reference");
        desk.apply(drop(desk.run(), {}));
        desk.apply(drop(desk.run(), {}));
        QCOMPARE(desk.directions(), QStringList({"send = phone", "drop = phone.1, message = reply",
                                                 "send = phone", "drop = phone.2, message = reply"}));
    }

    void droppingASendLosesItsRequest() {
        Desk desk("no-key");
        desk.apply(drop(desk.run(), 0));
        QCOMPARE(desk.directions(), QStringList({"send = phone", "drop = phone.1, message = request"}));
        QCOMPARE(desk.charges(), 1);
    }

    void anImpatientRetryComesJustBeforeTheReply() {
        Desk desk("no-key");
        desk.apply(retry(desk.run(), {}));
        QCOMPARE(desk.directions(),
                 QStringList({"send = phone", "run = phone.1, to = before-reply", "send = phone"}));
        QCOMPARE(desk.charges(), 2);
    }

    void anEarlierRetryRenumbersTheLaterOnes() {
        Desk desk("no-key");
        desk.apply(drop(desk.run(), {}));
        desk.apply(drop(desk.run(), {}));
        desk.apply(retry(desk.run(), 0));
        QCOMPARE(desk.directions().back(), "drop = phone.3, message = reply");
    }

    void aJumpComesBeforeTheRetryAndOutlivesTheRecord() {
        Desk desk("reference");
        desk.apply(drop(desk.run(), {}));
        desk.apply(jump(desk.run(), {}, 25 * 3600));
        QCOMPARE(desk.charges(), 2);
    }

    void aCrashTakesTheWorkersLaterDirectionsWithIt() {
        Desk desk("reference");
        desk.apply(drop(desk.run(), {}));
        desk.apply(crash(desk.run(), desk.arrival("phone.1", Message::ProviderCall)));
        QCOMPARE(desk.directions(),
                 QStringList({"send = phone", "run = phone.1, to = after-effect", "crash = phone.1"}));
    }

    void aCrashAimedAtTheAnswerComesAfterIt() {
        Desk desk("no-key");
        desk.apply(crash(desk.run(), desk.arrival("phone.1", Message::ProviderReply)));
        const auto& events = desk.run().trace.events;
        QVERIFY(std::prev(std::ranges::find(events, EventKind::Crash, &Event::kind))->answer);
        QCOMPARE(desk.charges(), 2);
    }

    void aDuplicatedRequestChargesTwiceWithoutAKey() {
        Desk desk("no-key");
        desk.apply(duplicate(desk.run(), {}));
        QCOMPARE(desk.charges(), 2);
    }

    void aRequestWithNoKeyHasNoneToReuse() {
        Scenario scenario = blankScenario();
        scenario.clients[0] = {.name = "phone", .intent = "order", .keys = KeyPolicy::None};
        const Desk desk("no-key", scenario);
        QVERIFY(!reuseKey(desk.run(), {}));
    }

    void renamingOrRemovingAClientKeepsTheStagingValid() {
        Desk desk("no-key");
        desk.apply(race(desk.run(), {}));
        renameClient(desk.scenario, "phone", "app");
        removeClient(desk.scenario, "laptop");
        QCOMPARE(desk.directions(), QStringList({"send = app", "run = app.1, to = first-write"}));
    }
};

IDEMLAB_SUITE(FaultsTest);

} // namespace idemlab::editing

#include "faults_test.moc"
