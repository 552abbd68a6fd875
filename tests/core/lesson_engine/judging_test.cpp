#include "core/course/judging/hints.h"
#include "core/course/judging/proof.h"
#include "tests/core/lesson_engine/sample_lesson.h"

using namespace idemlab;
using namespace idemlab::course;
using testing::SampleLesson;

class JudgingTest : public QObject {
    Q_OBJECT

    static Work built(const Task& task, const BlockChoice& blocks) {
        return {withBlocks(task.start, *task.blocks, blocks), blocks};
    }

    static Work racedBy(const Task& task, const std::string& key) {
        Work work = startingWork(task);
        work.scenario.clients.insert(work.scenario.clients.begin(),
                                     {.name = "laptop", .intent = "order", .key = key});
        work.scenario.stage = {stage::Send{"phone"}, stage::Send{"laptop"},
                               stage::Run{"phone.1", Point::FirstWrite},
                               stage::Run{"laptop.1", Point::FirstWrite}};
        return work;
    }

private Q_SLOTS:
    void theRunDecidesAPrediction() {
        const SampleLesson sample;
        QCOMPARE(findRightPick(sample.task("guess")), 1U);
        sample.replace("lesson.toml", "\"no-key\"", "\"reference\"");
        QCOMPARE(findRightPick(sample.task("guess")), 0U);
    }

    void aStagingUnlikeTheSolutionPasses() {
        const Task task = SampleLesson().task("break");
        QVERIFY(!judge(task, startingWork(task)).passed);
        QVERIFY(judge(task, racedBy(task, "7c9e6679")).passed);
    }

    void aStagingMayNotChangeWhatTheTaskHoldsFixed() {
        const Task task = SampleLesson().task("break");
        const auto refusal = [&](const std::function<void(Scenario&)>& change) {
            Work work = racedBy(task, "7c9e6679");
            change(work.scenario);
            const Judgement judgement = judge(task, work);
            return judgement.passed ? "passed" : judgement.reason;
        };
        VERIFY_CONTAINS(refusal([](Scenario& run) { *run.designSource += "// mine\n"; }), "design");
        VERIFY_CONTAINS(refusal([](Scenario& run) { run.database = DatabaseKind::Sqlite; }), "database");
        VERIFY_CONTAINS(refusal([](Scenario& run) { run.clients[1].retries = 9; }), "client phone");
        VERIFY_CONTAINS(refusal([](Scenario& run) { run.intents[0].account = "other"; }), "intent order");
        VERIFY_CONTAINS(judge(task, racedBy(task, "another-key")).reason, "one key");
    }

    void aStagingMustMeetItsSideConditions() {
        const Task task = SampleLesson().task("break");
        Work work = startingWork(task);
        work.scenario.stage = {stage::Send{"phone"}, stage::Run{"phone.1", Point::AfterEffect},
                               stage::Crash{"phone.1"}};
        const Judgement judgement = judge(task, work);
        QVERIFY(!judgement.passed);
        QCOMPARE(judgement.findings.at(0).standing, Standing::Met);
        QCOMPARE(judgement.findings.at(1).standing, Standing::Unmet);
    }

    void anyCorrectDesignPassesAndAWrongOneGetsItsRun() {
        const Task task = SampleLesson().task("fix");
        Work typed = startingWork(task);
        typed.scenario.design = "reference";
        typed.scenario.designSource.reset();
        QVERIFY(judge(task, typed).passed);
        const Judgement wrong = judge(task, built(task, {"plain", "claim", "execute", "complete"}));
        QVERIFY(!wrong.passed);
        QVERIFY(finalSnapshot(play(wrong.refutation.value()).value()).broken().contains(Property::Once));
    }

    void refusingEverythingAndBrokenCodeFail() {
        const Task task = SampleLesson().task("fix");
        Work work = startingWork(task);
        work.scenario.designSource = "<?php function handle(): Response { return problem(503, 'no'); }";
        QVERIFY(judge(task, work).violated.contains(Property::Progress));
        work.scenario.designSource = "<?php\nfunction handle( {";
        VERIFY_CONTAINS(judge(task, work).reason, "Line 2");
    }

    void anAbandonedSearchDoesNotPass() {
        const SampleLesson sample;
        sample.replace("lesson.toml", "drops = 0 }", "drops = 0, max_states = 5 }");
        const Task task = sample.task("fix");
        VERIFY_CONTAINS(judge(task, {task.solution->scenario}).reason, "gave up");
    }

    void onlyThePermittedChangesReachTheChecks() {
        const Task task = SampleLesson().task("keys");
        Work work = startingWork(task);
        work.scenario.clients[0].retries = 0;
        QVERIFY(judge(task, work).violated.contains(Property::Once));
        work.scenario.clients[0].keys = KeyPolicy::PerIntent;
        QVERIFY(judge(task, work).passed);
    }

    void aWrongOptionIsRefutedOnItsOwnDesign() {
        const Task task = SampleLesson().task("choose");
        QCOMPARE(judge(task, {.picks = {0}}).refutation.value().design, "check-then-act");
        QVERIFY(judge(task, {.picks = {0, 1}}).passed);
        QVERIFY(!judge(task, {.picks = {7}}).passed);
    }

    void stagingHintsFollowTheStudentsRun() {
        Task task = SampleLesson().task("break");
        Work work = startingWork(task);
        VERIFY_CONTAINS(makeHint(task, work, 0), "In this run: “One effect” holds");
        VERIFY_CONTAINS(makeHint(task, work, 1), "Try two workers running at once");
        VERIFY_CONTAINS(makeHint(task, work, 2), "like this: phone.1 runs until just before its first write");
        work.scenario.stage.emplace_back(stage::Drop{"phone.1", Message::Reply});
        VERIFY_CONTAINS(makeHint(task, work, 1), "Your run has a lost reply");
        task.solution.reset();
        VERIFY_CONTAINS(makeHint(task, work, 2), "phone sends");
    }

    void designHintsFollowTheCounterexampleAndTheBlocks() {
        const Task task = SampleLesson().task("fix");
        VERIFY_CONTAINS(makeHint(task, startingWork(task), 0),
                        "Who gets to charge?\nIt fails with two workers");
        VERIFY_CONTAINS(makeHint(task, startingWork(task), 1), "phone.2");
        VERIFY_CONTAINS(makeHint(task, built(task, {"plain", "claim", "execute", "complete"}), 2),
                        "“Unique”");
        VERIFY_CONTAINS(makeHint(task, built(task, {"execute", "claim", "complete", "unique"}), 2),
                        "Move “Claim the key” before “Call the provider”");
    }

    void theProofFindsEachKindOfFlaw_data() {
        QTest::addColumn<QStringList>("edit");
        QTest::newRow("the starting point already passes")
            << QStringList{"keys", "lesson.toml", "per-attempt", "per-intent"};
        QTest::newRow("the solution fails") << QStringList{"fix", "solution.toml", "\"unique\"", "\"plain\""};
        QTest::newRow("the solution's blocks fail") << QStringList{
            "fix", "solution.toml", "use = [\"unique\"", "design = \"reference\"\nuse = [\"plain\""};
        QTest::newRow("needs 'use'") << QStringList{"fix", "solution.toml",
                                                    "use =", "design = \"reference\" #"};
        QTest::newRow("has no solution") << QStringList{"keys", "solution.toml", "keys.clients", "#"};
        QTest::newRow("running it gives 2")
            << QStringList{"guess", "solution.toml", "answer = 2", "answer = 1"};
        QTest::newRow("no option is right") << QStringList{"guess", "lesson.toml", "[1, 2, 3]", "[1, 3]"};
        QTest::newRow("no option is wrong")
            << QStringList{"choose", "lesson.toml", "check-then-act", "reference"};
    }

    void theProofFindsEachKindOfFlaw() {
        QFETCH(QStringList, edit);
        const SampleLesson sample;
        QVERIFY(findFlaws(sample.task(edit[0].toStdString())).empty());
        sample.replace(edit[1].toStdString(), edit[2].toStdString(), edit[3].toStdString());
        VERIFY_CONTAINS(findFlaws(sample.task(edit[0].toStdString())).at(0), QTest::currentDataTag());
    }
};

IDEMLAB_SUITE(JudgingTest);
#include "judging_test.moc"
