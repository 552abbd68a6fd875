#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "tests/core/exercise/answers.h"

#include <algorithm>

namespace idemlab::exercise {

const std::string refusesEverything =
    "<?php function handle(): Response { return problem(422, 'key-reused'); }";
const std::string chargesTwice = "<?php function handle(Request $r, Provider $p): Response "
                                 "{ $p->execute($r); return $p->execute($r); }";

class WrongAnswers : public QObject {
    Q_OBJECT

    /// The exercise of this row, with only the parts of its solution that a test fills in.
    static std::string rowName() {
        QFETCH_GLOBAL(const QString, name);
        return name.toStdString();
    }
    static PartGrade partOf(const Answer& answer, Part part) {
        return *gradeAnswer(builtIn(rowName()), answer).find(part);
    }
    static PartGrade implementationOf(const std::string& design) {
        return partOf({.design = design, .roles = solutionOf(rowName()).roles}, Part::Implementation);
    }
    static PartGrade unsafeOf(const std::string& design) {
        Answer answer{.unsafe = solutionOf(rowName()).unsafe};
        answer.unsafe.value().designSource = design;
        return partOf(answer, Part::Unsafe);
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : exercises) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void anEmptyAnswerEarnsNothing() {
        const Grade grade = gradeAnswer(builtIn(rowName()), {});
        QCOMPARE(grade.score(), 0);
        QVERIFY(!grade.passes());
        QVERIFY(std::ranges::none_of(grade.parts, &PartGrade::open));
    }

    void refusingEverythingLosesOutcomeAndImplementation() {
        Answer answer = solutionOf(rowName());
        answer.design = refusesEverything;
        QCOMPARE(scoresOf(gradeAnswer(builtIn(rowName()), answer)), QList<double>({0, 0, 20, 20}));
    }

    void aLostImplementationComesWithARunThatBreaks() {
        const PartGrade part = implementationOf(sourceOf("row-lock"));
        QCOMPARE(part.score, 0);
        const Scenario run = parseScenario(writeScenario(part.remarks.front().run.value()), {}).value();
        QCOMPARE(run.designSource, sourceOf("row-lock"));
        const Trace trace = simulate(run, *loadDesignOf(run, {}).value()).value();
        QVERIFY(!finalSnapshot(trace).broken().empty() ||
                !unmetExpectations(run.expect.value(), trace).empty());
    }

    void hardCodedKeysLoseTheImplementation() {
        const std::string model = solutionOf(rowName()).design;
        QCOMPARE(implementationOf(replaced(model, "=> $request->key", "=> '7c9e6679'")).score, 0);
        QCOMPARE(implementationOf(replaced(model, "if ($request->key === null) {",
                                           "if (!in_array($request->key, ['7c9e6679', '1b4e28ba'], true)) {\n"
                                           "return $provider->execute($request); }\nif (false) {"))
                     .score,
                 0);
    }

    void hardCodedAmountsLoseTheImplementation() {
        const std::string design = replaced(solutionOf(rowName()).design, "$request->key === null",
                                            "!in_array($request->body['amount'], [5000, 7300, 9000], true)");
        QCOMPARE(implementationOf(design).score, 0);
    }

    void leaningOnTheProvidersKeysLosesTheImplementation() {
        QCOMPARE(implementationOf("<?php function handle(Request $r, Provider $p): Response "
                                  "{ return $p->execute($r, $r->key); }")
                     .score,
                 0);
    }

    void chargingOnceTheWaitRunsOutLosesTheImplementation() {
        const std::string impatient =
            replaced(sourceOf("journal.php"), "respond(503, ['error' => 'Try again.'])",
                     "$provider->execute($request)");
        const PartGrade part = implementationOf(impatient);
        QVERIFY(part.score == 0 && !part.open && part.remarks.front().run);
    }

    void anEndlessLoopLosesTheImplementationAndNamesItsLine() {
        const PartGrade part = implementationOf("<?php\nfunction handle(): Response {\nwhile (true) {}\n}");
        QCOMPARE(part.score, 0);
        QVERIFY2(part.remarks.front().text.find("line 3") != std::string::npos,
                 part.remarks.front().text.c_str());
    }

    void aWrongPredictionLosesItsShareEvenIfTheDesignProducesIt() {
        const std::string first = builtIn(rowName()).situations.front().name;
        Answer answer{.outcomes = solutionOf(rowName()).outcomes, .design = solutionOf(rowName()).design};
        answer.outcomes[first].effects[Operation::Charge] = 2;
        QCOMPARE(partOf(answer, Part::Outcome).score, 13.3);

        answer.design = sourceOf("no-key");
        std::ranges::for_each(answer.outcomes[first].replies, [](auto& reply) { reply.second = 200; });
        const Remark remark = partOf(answer, Part::Outcome).remarks.front();
        QVERIFY(!remark.good && remark.run);
    }

    void aSafeAlternativeEarnsNothing() {
        const PartGrade part = unsafeOf(sourceOf("reference"));
        QCOMPARE(part.score, 0);
        QCOMPARE(part.remarks.front().topic, "The run breaks nothing");
    }

    void aMerelyBrokenAlternativeEarnsNothing() {
        for (const std::string& design : {refusesEverything, chargesTwice}) {
            const PartGrade part = unsafeOf(design);
            QCOMPARE(part.score, 0);
            QCOMPARE(part.remarks.front().topic, "The alternative is merely broken");
        }
    }

    void aStagingThatBreaksEveryDesignEarnsNothing() {
        Answer answer{.unsafe = loadScenario("crash-after-charge").value().scenario};
        answer.unsafe->design = "check-then-act";
        QCOMPARE(partOf(answer, Part::Unsafe).score, 0);
    }

    void anotherExercisesFlawEarnsNothing() {
        const bool wantsRace = rowName() == "concurrent-first-use";
        const Answer answer{
            .unsafe = loadScenario(wantsRace ? "key-reuse" : "concurrent-first-use").value().scenario};
        QCOMPARE(partOf(answer, Part::Unsafe).score, rowName() == "design-the-record" ? 20 : 0);
    }

    void anAlternativeCannotNameAFile() {
        Answer answer{.unsafe = solutionOf(rowName()).unsafe};
        answer.unsafe.value().designSource.reset();
        answer.unsafe.value().design = pathText(testing::sourcePath("lessons/designs/row-lock.php"));
        QCOMPARE(partOf(answer, Part::Unsafe).remarks.front().topic, "The alternative cannot be run");
    }

    void checksThatCannotFailEarnNothing() {
        Answer answer{.checks = solutionOf(rowName()).checks};
        for (const auto& expect : {std::optional<Expectation>(), std::optional(Expectation()),
                                   std::optional(Expectation{.effects = {{Operation::Refund, 0}}})}) {
            std::ranges::for_each(answer.checks, [&](Scenario& check) { check.expect = expect; });
            QCOMPARE(partOf(answer, Part::Verification).score, 0);
        }
    }

    void aCheckThatFailsEveryDesignCatchesNothingAndCostsItsShare() {
        Scenario impossible = blankScenario();
        impossible.expect = {.effects = {{Operation::Charge, 7}}};
        QCOMPARE(partOf({.checks = {impossible}}, Part::Verification).score, 0);

        Answer answer{.checks = solutionOf(rowName()).checks};
        answer.checks.resize(answer.checks.size() * 2, impossible);
        QCOMPARE(partOf(answer, Part::Verification).score, 10);
    }

    void fewerChecksEarnTheShareThatTheyCatch() {
        const PartGrade part = partOf({.checks = {solutionOf(rowName()).checks.front()}}, Part::Verification);
        const auto faulty = static_cast<double>(builtIn(rowName()).key.value().faulty.size());
        const auto missed = static_cast<double>(std::ranges::count(part.remarks, false, &Remark::good));
        QVERIFY(missed > 0 && missed < faulty);
        QVERIFY(std::abs(part.score - (20 * (faulty - missed) / faulty)) < 0.1);
        QVERIFY(part.remarks.back().run);
    }

    void anUnfinishedSearchGoesToTheInstructor() {
        Assignment assignment = builtIn(rowName());
        assignment.maxStates = 5;
        const Grade grade = gradeDesign(assignment, *assignment.key.value().references.front());
        QVERIFY(grade.parts.front().open);
        QVERIFY(!grade.passes());
    }
};

class Shortcuts : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aDifferenceOfShapeCatchesNothing() {
        Scenario check = loadScenario("key-reuse").value().scenario;
        check.expect = {.statuses = {{200, 409}}};
        const Grade grade = gradeAnswer(builtIn("reject-key-reuse"), {.checks = {check}});
        // It catches the replay and the second charge, but not the four designs that answer 422.
        QCOMPARE(grade.find(Part::Verification)->score, 6.6);
    }

    void aPollingDesignIsStillSearchedWithRetries() {
        // The first to find the key pending waits. Only a third worker gets to the provider.
        const std::string design = replaced(sourceOf("polls.php"), "    while (($result", R"(
            if (!$store->find('results', $id) && !$store->insertOrIgnore('claims', ['scope' => 'waiting'])) {
                return $provider->execute($request);
            }
            while (($result)");
        const QString complaints =
            complaintsOf(gradeAnswer(builtIn("concurrent-first-use"), {.design = design}));
        QVERIFY2(complaints.contains("is a second charge"), qPrintable(complaints));
    }

    void aRefusalThatClientsRetryIsExplained() {
        const std::string design =
            replaced(solutionOf("reject-key-reuse").design, "problem(422, 'key-reused')",
                     "respond(409, ['error' => 'another request'])");
        QVERIFY(complaintsOf(gradeAnswer(builtIn("reject-key-reuse"), {.design = design}))
                    .contains("problem(409, 'key-reused')"));
    }

    void aColumnInTheWrongRoleLosesTheImplementation() {
        Assignment assignment = builtIn("design-the-record");
        assignment.cases.resize(1);
        const Answer solution = solutionOf("design-the-record");
        for (const auto& [role, column] :
             {std::pair("owner", "key"), std::pair("key", "fingerprint"), std::pair("fingerprint", "body"),
              std::pair("state", "account"), std::pair("result-id", "body"),
              std::pair("answer", "payment_id"), std::pair("created", "expires_at"),
              std::pair("expires", "created_at"), std::pair("owner", "")}) {
            Answer answer{.design = solution.design, .roles = solution.roles};
            answer.roles[role] = column;
            const PartGrade part = *gradeAnswer(assignment, answer).find(Part::Implementation);
            QVERIFY2(part.score == 0 && part.remarks.size() == 1, role);
        }
    }

    void storingTheBodyInPlaceOfAHashLosesTheImplementation() {
        Assignment assignment = builtIn("design-the-record");
        assignment.cases.resize(1);
        Answer answer = solutionOf("design-the-record");
        answer.design = replaced(answer.design, "fingerprint($request)", "$request->rawBody");
        QVERIFY(complaintsOf(gradeAnswer(assignment, answer)).contains("card number"));
    }
};

IDEMLAB_SUITE(WrongAnswers);
IDEMLAB_SUITE(Shortcuts);

} // namespace idemlab::exercise

#include "wrong_answers_test.moc"
