#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "tests/core/exercise/answers.h"

#include <algorithm>
#include <ranges>

namespace idemlab::exercise {

struct Shape {
    std::string design;
    int loser;  // what the second of two racing requests is told
    int reused; // what a changed request is told
    std::array<std::string, 8> columns;
};

const std::vector<Shape> shapes{
    {"reference",
     409,
     422,
     {"account", "key", "fingerprint", "state", "business_id", "body", "created_at", "expires_at"}},
    {"locks-a-row.php", 200, 422, {"tenant", "token", "digest", "done", "charge", "reply", "seen", "until"}},
    {"waits-on-insert.php", 200, 409, {"who", "k", "h", "phase", "psp_id", "response", "at", "TTL"}},
    {"polls.php",
     200,
     422,
     {"claims.scope", "scope", "hash", "results.status", "id", "body", "created", "claims.expires"}},
    {"journal.php", 200, 400, {"shop", "ref", "asked", "phase", "payment", "sent", "at", "till"}},
};

/// The checks pin the statuses of the student's own shape, as "Add this run as a check" does.
Answer answerInShape(const std::string& name, const Shape& shape) {
    Answer answer = solutionOf(name);
    answer.design = sourceOf(shape.design);
    for (const Role role : builtIn(name).roles) {
        answer.roles[std::string(nameOf(role))] = shape.columns.at(static_cast<std::size_t>(role));
    }
    if (answer.outcomes.contains("race")) {
        answer.outcomes["race"].replies["laptop.1"] = shape.loser;
    }
    if (answer.outcomes.contains("changed")) {
        answer.outcomes["changed"].replies["tablet.1"] = shape.reused;
    }
    const auto design = compileDesign(answer.design, "mine.php").value();
    for (Scenario& check : answer.checks) {
        std::vector<int>& statuses = check.expect.value().statuses.emplace();
        for (const AttemptView& attempt : finalSnapshot(simulate(check, *design).value()).attempts) {
            statuses.push_back(attempt.answer.value().status);
        }
    }
    return answer;
}

class RightAnswers : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyBuiltInAssignmentPassesItsSelfTest_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : exercises) {
            QTest::newRow(qPrintable(name)) << name;
            QTest::newRow(qPrintable(name + "-assessment")) << name + "-assessment";
        }
    }

    void everyBuiltInAssignmentPassesItsSelfTest() {
        QFETCH(const QString, name);
        QCOMPARE(builtIn(name.toStdString()).assessment, name.endsWith("assessment"));
        const std::vector<std::string> problems = selfTest(builtIn(name.toStdString()));
        QVERIFY2(problems.empty(), problems.empty() ? "" : problems.front().c_str());
    }

    void noCorrectShapeLosesPoints_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("shape");
        for (const QString& name : exercises) {
            for (int shape = 0; shape < std::ssize(shapes); ++shape) {
                QTest::addRow("%s/%s", qPrintable(name), shapes[shape].design.c_str()) << name << shape;
            }
        }
    }

    void noCorrectShapeLosesPoints() {
        QFETCH(const QString, name);
        QFETCH(const int, shape);
        const Grade grade =
            gradeAnswer(builtIn(name.toStdString()), answerInShape(name.toStdString(), shapes[shape]));
        for (const PartGrade& part : grade.parts | std::views::take(4)) {
            QVERIFY2(part.earnedAll(), qPrintable(complaintsOf(grade)));
        }
        QCOMPARE(grade.maxScore(), 100);
        QVERIFY(grade.find(Part::Explanation)->open);
        QVERIFY(grade.passes());
    }

    void claimFirstEarnsTheImplementationExceptForTheRecord() {
        const auto design = loadDesign("claim-first").value();
        QCOMPARE(gradeDesign(builtIn("concurrent-first-use"), *design).score(), 30);
        QCOMPARE(gradeDesign(builtIn("reject-key-reuse"), *design).score(), 30);
        QCOMPARE(gradeDesign(builtIn("design-the-record"), *design).score(), 0);
        QCOMPARE(gradeDesign(builtIn("design-the-record"), *loadDesign("reference").value()).score(), 30);
    }

    void theBuiltInDemonstrationsAreUnsafeAlternatives() {
        for (const auto& [name, demonstration] :
             {std::pair("concurrent-first-use", "concurrent-first-use"),
              std::pair("reject-key-reuse", "key-reuse"), std::pair("design-the-record", "key-reuse")}) {
            const Answer answer{.unsafe = loadScenario(demonstration).value().scenario};
            QCOMPARE(scoresOf(gradeAnswer(builtIn(name), answer)), QList<double>({0, 0, 20, 0}));
        }
    }

    void everyFieldOfTheModelRecordHasAFailingRunOrAnAuditQuestion() {
        const Assignment& assignment = builtIn("design-the-record");
        const AnswerKey& key = assignment.key.value();
        QCOMPARE(assignment.roles.size(), 8U);
        for (const Role role : assignment.roles) {
            QCOMPARE(std::ranges::count(key.faulty, role, &FaultyDesign::lacks) +
                         key.auditQuestions.count(role),
                     1U);
        }
    }
};

IDEMLAB_SUITE(RightAnswers);

} // namespace idemlab::exercise

#include "right_answers_test.moc"
