#include "tests/core/search/random_search.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

#include <QScopeGuard>

namespace idemlab::testing {

class ReductionsTest : public QObject {
    Q_OBJECT

    static int fromEnvironment(const char* name, int otherwise) {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
    }

    static void checkCounterexample(const RandomSearch& drawn, const Design& design,
                                    const SearchResult& result) {
        const Scenario saved =
            orThrow(parseScenario(writeScenario(result.counterexample.value()), "saved.toml"));
        QVERIFY(!result.violations.empty());
        QCOMPARE((Played(saved, design).end.broken() & drawn.options.properties).names(),
                 result.violations.names());
        QVERIFY(orThrow(search(drawn.scenario, design, drawn.options)).counterexample ==
                result.counterexample);
    }

private Q_SLOTS:
    void reductionsNeverChangeAVerdict() {
        const int first = fromEnvironment("IDEMLAB_FIRST_SEED", 1);
        const int seeds = fromEnvironment("IDEMLAB_SEEDS", 40);
        std::map<Verdict, int> compared;
        for (int seed = first; seed < first + seeds; ++seed) {
            RandomSearch drawn(seed);
            const auto design = orThrow(compileDesign(drawn.source, "random.php"));
            drawn.options.maxStates = fromEnvironment("IDEMLAB_UNREDUCED_STATES", 1500);
            SearchOptions plain = drawn.options;
            plain.reductions = false;
            const Verdict expected = orThrow(search(drawn.scenario, *design, plain)).verdict;
            ++compared[expected];
            if (expected == Verdict::Unfinished) {
                continue;
            }
            drawn.options.maxStates = defaultMaxStates;
            const SearchResult reduced = orThrow(search(drawn.scenario, *design, drawn.options));
            const std::string context = "seed " + std::to_string(seed) + ", " + boundsText(reduced.bounds) +
                                        "\n" + drawn.source +
                                        writeScenario(reduced.counterexample.value_or(drawn.scenario));
            const auto tellContext = qScopeGuard([&] {
                if (QTest::currentTestFailed()) {
                    qInfo("%s", context.c_str());
                }
            });
            QCOMPARE(reduced.verdict, expected);
            if (expected == Verdict::Broken) {
                checkCounterexample(drawn, *design, reduced);
                QVERIFY(!QTest::currentTestFailed());
            }
        }
        qInfo("%d hold, %d broken, %d too large to compare", compared[Verdict::Holds],
              compared[Verdict::Broken], compared[Verdict::Unfinished]);
        QVERIFY(compared[Verdict::Holds] >= seeds / 5 && compared[Verdict::Broken] >= seeds / 5);
    }
};

IDEMLAB_SUITE(ReductionsTest);

} // namespace idemlab::testing

#include "reductions_test.moc"
