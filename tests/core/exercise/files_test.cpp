#include "tests/core/exercise/answers.h"

#include <QTemporaryDir>

#include <algorithm>

namespace idemlab::exercise {

class ExerciseFiles : public QObject {
    Q_OBJECT

    Expected<Assignment> reloaded(const FileSet& files) {
        const Path folder = pathFromText(scratch_.path().toStdString()) / pathFromText("devoir é") /
                            std::to_string(++copies_);
        for (const auto& [name, bytes] : files) {
            std::filesystem::create_directories((folder / name).parent_path());
            if (const auto written = writeFile(folder / name, bytes); !written) {
                return fail(written.error());
            }
        }
        return loadAssignment(pathText(folder));
    }

    QTemporaryDir scratch_;
    int copies_ = 0;

private Q_SLOTS:
    void answersAndHandInsReadBackEqual() {
        HandIn handIn{"Zoë \"]]\" '''\n=1+1 ليلى 🙂", "007"};
        for (const QString& name : exercises) {
            Answer answer = solutionOf(name.toStdString());
            answer.solutionViewed = true;
            answer.explanation = "[unsafe]\n'''\\ \t\x01";
            answer.unsafe.value().designSource = "<?php\n[$a, $b] = [1, 2];\n";
            answer.checks.front().title = "two\n[lines]";
            QVERIFY(parseAnswer(writeAnswer(answer), "draft").value() == answer);
            handIn.answers[name.toStdString()] = answer;
        }
        QVERIFY(parseHandIn(writeHandIn(handIn), "mine.handin").value() == handIn);
        QVERIFY(parseAnswer(writeAnswer({}), "draft").value() == Answer());
    }

    void aHandInOfFormatOneStillEarnsItsPoints() {
        const Path file = testing::sourcePath("tests/fixtures/exercise/format-1.handin");
        const auto handIn = parseHandIn(readTextFile(file).value(), pathText(file));
        VERIFY_OK(handIn);
        const Grade grade =
            gradeAnswer(builtIn("concurrent-first-use"), handIn->answers.at("concurrent-first-use"));
        QCOMPARE(scoresOf(grade), QList<double>({20, 30, 20, 16.6}));
    }

    void aNewerHandInIsRefused() {
        const auto handIn = parseHandIn("format = 2\nname = 'a'\nstudent_id = '1'", "new.handin");
        QVERIFY(!handIn && handIn.error().message.find("newer") != std::string::npos);
    }

    void anAssignmentSurvivesBeingWrittenOut() {
        for (const std::string& name : builtInAssignments()) {
            const FileSet files = assignmentFiles(builtIn(name));
            const auto copy = reloaded(files);
            VERIFY_OK(copy);
            QCOMPARE(copy->name, name);
            QVERIFY(copy->key.value().solution == solutionOf(name));
            QVERIFY(assignmentFiles(*copy) == files);
        }
    }

    void aStudentsCopyHoldsNoSolutionAndNoFaultyDesign() {
        for (const std::string& name : builtInAssignments()) {
            const AnswerKey& key = builtIn(name).key.value();
            for (const auto& [file, text] : assignmentFiles(studentsCopy(builtIn(name)))) {
                QVERIFY2(!file.starts_with("key"), file.c_str());
                QVERIFY2(file == "start.toml" || text.find("<?php") == std::string::npos, file.c_str());
                QVERIFY(text.find(key.solution.design) == std::string::npos);
                QVERIFY(text.find(key.solution.explanation.substr(0, 40)) == std::string::npos);
                QVERIFY(text.find(key.faulty.back().fault) == std::string::npos);
            }
        }
    }

    void aStudentsCopyScoresTheImplementationAndLeavesTheRestOpen() {
        const auto copy = reloaded(assignmentFiles(studentsCopy(builtIn("concurrent-first-use"))));
        VERIFY_OK(copy);
        const Grade grade = gradeAnswer(*copy, solutionOf("concurrent-first-use"));
        QCOMPARE(scoresOf(grade), QList<double>({0, 30, 0, 0}));
        QCOMPARE(std::ranges::count(grade.parts, true, &PartGrade::open), 4);
        QVERIFY(grade.passes());
        QVERIFY(!gradeAnswer(*copy, {}).passes());
    }

    void aMistakeInAnAssignmentNamesItsFileLineAndCause() {
        FileSet files = assignmentFiles(builtIn("reject-key-reuse"));
        files["assignment.toml"] = replaced(files["assignment.toml"], "\ntitle", "\ntitel");
        const Error error = reloaded(files).error();
        QVERIFY(error.file.ends_with("assignment.toml"));
        QCOMPARE(error.line, 3);
        QVERIFY(error.message.find("Did you mean 'title'?") != std::string::npos);
        QVERIFY(loadAssignment("reject-key-resue").error().message.find("'reject-key-reuse'") !=
                std::string::npos);
        VERIFY_OK(loadAssignment(" Reject-Key-Reuse "));
    }

    void theSelfTestFindsABadKey() {
        Assignment assignment = builtIn("concurrent-first-use");
        assignment.cases.resize(2);
        assignment.key.value().solution.outcomes.clear();
        const std::vector<std::string> problems = selfTest(assignment);
        QVERIFY(problems.front().starts_with("The solution loses points for outcome"));
        QCOMPARE(std::ranges::count(problems, "The starting design earns the implementation points."), 1);
    }

    void aRunBecomesAnAssignmentThatPassesItsSelfTest() {
        const Scenario run = loadScenario("crash-after-charge").value().scenario;
        const auto unsafe = loadDesign("claim-first").value();
        const auto solution = loadDesign("reference").value();
        const auto draft = draftAssignment("Crash", run, unsafe, solution);
        VERIFY_OK(draft);
        const auto copy = reloaded(assignmentFiles(*draft));
        VERIFY_OK(copy);
        QVERIFY(selfTest(*copy).empty());
        QVERIFY(!draftAssignment("safe", run, solution, solution));
        QVERIFY(!draftAssignment("unsolved", run, unsafe, unsafe));
    }
};

IDEMLAB_SUITE(ExerciseFiles);

} // namespace idemlab::exercise

#include "files_test.moc"
