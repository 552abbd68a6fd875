#include "core/trace/sentences.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

#include <random>

namespace idemlab::testing {

class RandomStagingTest : public QObject {
    Q_OBJECT

    /// Charges by clients that keep their keys, with faults that span less than the retention.
    static Scenario randomScenario(std::mt19937& random) {
        const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
        Scenario scenario = blankScenario();
        scenario.database = static_cast<DatabaseKind>(below(6));
        scenario.intents.push_back({.name = "other", .body = R"({"amount":9000,"currency":"USD"})"});
        scenario.clients.push_back(
            {.name = "tablet", .intent = below(2) == 0 ? "order" : "other", .key = "7c9e6679"});
        scenario.clients.push_back({.name = "watch",
                                    .intent = "other",
                                    .key = scenario.clients[1].intent == "other" ? "7c9e6679" : "k2"});
        std::vector<std::string> sent;
        std::map<std::string, int> counts;
        for (int count = 5 + below(35); count > 0; --count) {
            const std::string client = scenario.clients[below(3)].name;
            const std::string attempt =
                sent.empty() ? "" : sent[sent.size() - 1 - below(std::min<std::size_t>(sent.size(), 3))];
            const auto message = static_cast<Message>(below(4));
            const std::vector<Direction> choices{
                stage::Send{client},
                stage::Send{client},
                stage::Step{attempt},
                stage::Step{attempt},
                stage::Step{attempt},
                stage::Run{attempt, static_cast<Point>(below(5))},
                stage::Run{attempt, static_cast<Point>(below(5))},
                stage::Drop{attempt, message},
                stage::Duplicate{attempt, message},
                stage::Crash{attempt},
                stage::Jump{below(1800)},
                stage::Sweep{},
                stage::Store{static_cast<StoreHealth>(std::max(0, below(6) - 3))}};
            scenario.stage.push_back(choices[sent.empty() ? 0 : below(choices.size())]);
            if (std::holds_alternative<stage::Send>(scenario.stage.back())) {
                sent.push_back(client + "." + std::to_string(++counts[client]));
            }
        }
        return scenario;
    }

    static Scenario exactly(Scenario scenario, const Trace& trace) {
        scenario.stage.clear();
        for (const Event& event : trace.events) {
            if (const auto direction = exactDirection(event)) {
                scenario.stage.push_back(*direction);
            }
        }
        return scenario;
    }

private Q_SLOTS:
    void runIsAPureFunctionOfScenarioAndDesign() {
        for (unsigned seed = 1; seed <= 70; ++seed) {
            std::mt19937 random(seed);
            const Scenario scenario = randomScenario(random);
            const auto design = orThrow(loadDesign(builtInDesigns()[seed % builtInDesigns().size()].name));
            const std::string context = "seed " + std::to_string(seed) + "\n" + writeScenario(scenario);
            const Trace trace = Played(scenario, *design).trace;
            QVERIFY2(Played(scenario, *design).trace == trace, context.c_str());
            QVERIFY2(Played(orThrow(parseScenario(writeScenario(scenario), "t")), *design).trace == trace,
                     context.c_str());

            // The exact directions take the same steps, to which a stuck client's play-out may add.
            const Scenario exact = exactly(scenario, trace);
            std::vector<Direction> again = exactly(exact, Played(exact, *design).trace).stage;
            again.resize(exact.stage.size());
            QVERIFY2(again == exact.stage, context.c_str());
        }
    }

    void referenceBreaksNothingWhileClientsKeepTheirKeys() {
        const auto reference = orThrow(loadDesign("reference"));
        int charges = 0;
        for (unsigned seed = 1; seed <= 200; ++seed) {
            std::mt19937 random(seed);
            const Scenario scenario = randomScenario(random);
            const Played run(scenario, *reference);
            QVERIFY2(run.broken().isEmpty(),
                     qPrintable(QString("seed %1 breaks %2\n").arg(seed).arg(run.broken()) +
                                QString::fromStdString(writeScenario(scenario))));
            charges += run.effects();
        }
        QVERIFY(charges >= 200);
    }

    void playingBackwardsGivesWhatPlayingForwardsGave() {
        const auto design = orThrow(loadDesign("row-lock"));
        for (unsigned seed = 1; seed <= 20; ++seed) {
            std::mt19937 random(seed);
            const Played run(randomScenario(random), *design);
            Playback scrubbed(run.trace);
            for (int jump = 0; jump < 10; ++jump) {
                const std::size_t step = random() % run.trace.events.size();
                QVERIFY2(scrubbed.seek(step) == Playback(run.trace).seek(step),
                         qPrintable(QString("seed %1").arg(seed)));
                QVERIFY(!describeStep(run.trace, step).headline.empty());
            }
        }
    }
};

IDEMLAB_SUITE(RandomStagingTest);

} // namespace idemlab::testing

#include "random_staging_test.moc"
