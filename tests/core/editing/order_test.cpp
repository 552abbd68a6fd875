#include "core/editing/retell.h"
#include "tests/core/editing/desk.h"
#include "tests/support/testing.h"

#include <random>

namespace idemlab::editing {
namespace {

/// Who did what, leaving out notes and which direction asked for it.
QStringList stepsOf(const Trace& trace) {
    QStringList steps;
    for (const Event& event : trace.events) {
        if (event.kind != EventKind::Note) {
            steps << QString::fromStdString(event.attempt + " " + std::string(nameOf(event.kind)) + " " +
                                            std::to_string(event.line));
        }
    }
    return steps;
}

Expected<Edit> randomEdit(const Desk& desk, std::mt19937& random) {
    const std::size_t step = random() % (desk.trace.events.size() - 1);
    const Aim aim = random() % 3 == 0 ? Aim() : step;
    const Places places = placesFor(desk.trace, step);
    switch (random() % 12) {
    case 0: return race(desk.run(), aim);
    case 1: return drop(desk.run(), aim);
    case 2: return retry(desk.run(), aim);
    case 3: return reuseKey(desk.run(), aim);
    case 4: return crash(desk.run(), aim);
    case 5: return jump(desk.run(), aim, 3600);
    case 6: return duplicate(desk.run(), aim);
    case 7: return setStore(desk.run(), aim, static_cast<StoreHealth>(random() % 3));
    case 8: return removeDirection(desk.run(), step);
    case 9: return stepWorker(desk.run(), "phone.1", step);
    default: return moveStep(desk.run(), step, places.first + random() % (places.last - places.first + 1));
    }
}

} // namespace

class OrderTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aStepStaysBetweenItsOwnAttemptsSteps() {
        Desk desk("no-key");
        desk.apply(race(desk.run(), {}));
        // phone sends, laptop sends, phone.1 arrives, laptop.1 arrives, phone.1 charges
        QCOMPARE(placesFor(desk.trace, 2), (Places{1, 3}));
        QVERIFY(!moveStep(desk.run(), 2, 0));
    }

    void movingAReadAfterTheOthersWriteEndsTheRace() {
        Desk desk("check-then-act");
        desk.apply(race(desk.run(), {}));
        QCOMPARE(desk.charges(), 2);
        const auto read = findStep(
            desk.trace, 0, [](const Event& event) { return event.client == "laptop" && event.statement; });
        desk.apply(moveStep(desk.run(), *read, placesFor(desk.trace, *read).last));
        QCOMPARE(desk.charges(), 1);
    }

    void aWaitingWorkerCannotPassTheCommitThatFreesIt() {
        Desk desk("row-lock-unique", loadScenario("concurrent-first-use")->scenario);
        const auto wait =
            findStep(desk.trace, 0, [](const Event& event) { return event.kind == EventKind::Wait; });
        const auto commit = findStep(desk.trace, *wait, [](const Event& event) {
            return event.statement && event.statement->verb == Verb::Commit;
        });
        QVERIFY(!stepWorker(desk.run(), "laptop.1", *commit));
        QVERIFY(stepWorker(desk.run(), "laptop.1", *commit + 1));
    }

    void removingASendRemovesItsAttempt() {
        Desk desk("no-key");
        desk.apply(drop(desk.run(), {}));
        desk.apply(drop(desk.run(), {}));
        desk.apply(removeDirection(desk.run(), 0));
        QCOMPARE(desk.directions(), QStringList({"send = phone", "drop = phone.1, message = reply"}));
    }

    void randomEditsSaveAndCanBeSplitAtAnyStep() {
        for (unsigned seed = 1; seed <= 42; ++seed) {
            std::mt19937 random(seed);
            Scenario start = blankScenario();
            start.database = allOf<DatabaseKind>()[seed % 6];
            Desk desk(builtInDesigns()[seed % builtInDesigns().size()].name, start);
            for (int edits = 0; edits < 6; ++edits) {
                if (auto edit = randomEdit(desk, random)) {
                    desk.apply(std::move(edit));
                }
                const std::string text = writeScenario(desk.scenario);
                const auto saved = parseScenario(text, "saved.toml");
                QVERIFY2(saved && *saved == desk.scenario,
                         qPrintable(QString("seed %1\n%2").arg(seed).arg(text.c_str())));

                const std::size_t step = random() % desk.trace.events.size();
                const Scenario split = splice(desk.run(), step, step, {}).scenario;
                const QStringList before = stepsOf(desk.trace);
                const QStringList after = stepsOf(simulate(split, *desk.design).value());
                // Staging part of the play-out starts what is left of it afresh, so only that part must
                // agree.
                const auto kept =
                    desk.trace.events[step].direction
                        ? before.size()
                        : std::count_if(desk.trace.events.begin(), desk.trace.events.begin() + step,
                                        [](const Event& event) { return event.kind != EventKind::Note; });
                QVERIFY2(before.first(kept) == after.mid(0, kept),
                         qPrintable(QString("seed %1, step %2\n%3\n%4")
                                        .arg(seed)
                                        .arg(step)
                                        .arg(text.c_str(), writeScenario(split).c_str())));
            }
        }
    }
};

IDEMLAB_SUITE(OrderTest);

} // namespace idemlab::editing

#include "order_test.moc"
