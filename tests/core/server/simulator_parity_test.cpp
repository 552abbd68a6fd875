#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "tests/core/server/live_director.h"
#include "tests/support/testing.h"

namespace idemlab::live {

using namespace testing;

class SimulatorParityTest : public QObject {
    Q_OBJECT

    static QString outcome(int status, bool replayed) {
        return QString::number(status) + (replayed ? " replay" : "");
    }

private Q_SLOTS:
    void aDesignGivesLiveWhatItGivesInTheSimulator_data() {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<QString>("design");
        QTest::addColumn<int>("processes");
        for (const char* scenario :
             {"concurrent-first-use", "dropped-response", "key-reuse", "crash-after-charge"}) {
            for (const BuiltIn& design : builtInDesigns()) {
                for (const int processes : {1, 2}) {
                    QTest::addRow("%s %s %d", scenario, design.name.c_str(), processes)
                        << scenario << design.name.c_str() << processes;
                }
            }
        }
    }

    void aDesignGivesLiveWhatItGivesInTheSimulator() {
        QFETCH(QString, scenario);
        QFETCH(QString, design);
        QFETCH(int, processes);
        Scenario staged = loadScenario(scenario.toStdString())->scenario;
        staged.design = design.toStdString();
        staged.database = DatabaseKind::Sqlite;
        staged.processes = processes;

        const Snapshot simulated = finalSnapshot(simulate(staged, **loadDesign(staged.design)).value());
        QStringList expected;
        for (const AttemptView& attempt : simulated.attempts) {
            expected << (attempt.answerArrived ? outcome(attempt.answer->status, attempt.answer->replayed)
                                               : "0");
        }
        LiveDirector director(staged);
        QStringList live;
        for (const ApiReply& reply : director.play()) {
            live << outcome(reply.status, reply.replayed());
        }
        QCOMPARE(live.join(", "), expected.join(", "));
        QCOMPARE(director.charges(), simulated.performed.at(Operation::Charge).count);
    }
};

IDEMLAB_SUITE(SimulatorParityTest);

} // namespace idemlab::live

#include "simulator_parity_test.moc"
