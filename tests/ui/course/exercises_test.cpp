#include "core/course/exercise/grade.h"
#include "core/course/pack/pack.h"
#include "tests/ui/course/student.h"

using namespace idemlab;
using testing::Student;

class ExercisesTest : public QObject {
    Q_OBJECT

    static constexpr auto fullMarks = "90 of 90 points. Your instructor marks 10 more.";
    static constexpr auto claimFirst = "click remove:look-up; click remove:save; click block:unique-key;"
                                       "click block:claim; click up:claim; click up:claim; click block:busy;"
                                       "click up:busy; click block:complete;";

    static void open(const Student& student, const QString& exercise) {
        student.click("startCourse");
        student.click("exercise:" + exercise);
    }

    static QString graded(const Student& student, const QString& name) {
        std::ignore = QTest::qWaitFor([&] { return student.text("total") != "Checking…"; }, 60'000);
        return student.said(name);
    }

    static exercise::HandIn handIn(const Student& student) {
        const QTemporaryDir folder;
        const QString problem = student.fillDialog(
            "handIn", {{"name", "A Student"}, {"studentId", "s17"}, {"folder", folder.path()}});
        const auto read =
            readTextFile(folder.filePath("s17-a-student.handin").toStdString())
                .and_then([](const auto& text) { return exercise::parseHandIn(text, "the hand-in"); });
        QTest::qVerify(read.has_value(), "read",
                       read ? "" : qPrintable(problem + ui::qt(read.error().describe())), __FILE__, __LINE__);
        return read.value_or(exercise::HandIn());
    }

private Q_SLOTS:
    void anExerciseIsCompletedWithClicksAndKeys_data() {
        QTest::addColumn<QString>("gestures");
        QTest::newRow("concurrent-first-use")
            << "choose race:charge=1; choose race:phone.1=200 OK; choose race:laptop.1=409 Conflict;"
               "choose lost-reply:charge=1; choose lost-reply:phone.2=200 OK;"
               "choose two-keys:charge=2; choose two-keys:tablet.1=200 OK;"
               "click part:implementation;" +
                   QString(claimFirst) +
                   "click part:unsafe; click race; click useUnsafe;"
                   "click part:verification; click race; click addCheck;"
                   "start A single request; click drop; click addCheck;"
                   "start Two orders; click addCheck; start Two requests; click addCheck";
        QTest::newRow("reject-key-reuse")
            << "choose changed:charge=1; choose changed:phone.1=200 OK;"
               "choose changed:tablet.1=422 Unprocessable;"
               "choose reordered:charge=1; choose reordered:tablet.1=200 OK;"
               "choose lost-reply:charge=1; choose lost-reply:phone.2=200 OK;"
               "click part:implementation; click block:hash-canonical; click block:compare;"
               "click up:compare; click up:compare; click up:compare; click up:compare;"
               "click part:unsafe; click reuse; click useUnsafe;"
               "click part:verification; click reuse; click addCheck;"
               "click runCast; client laptop;"
               R"(type body={"amount":5000,"card":"4242424242424242","currency":"EUR"}; ok; click addCheck;)"
               "start The same; click addCheck";
        QTest::newRow("design-the-record")
            << "choose late-retry:charge=1; choose late-retry:phone.2=200 OK;"
               "choose other-account:charge=2; choose other-account:tablet.1=200 OK;"
               "choose changed:charge=1; choose changed:tablet.1=422 Unprocessable;"
               "click part:implementation; click block:owner; click block:fingerprint; click block:state;"
               "click block:result-id; click block:answer; click block:created; click block:expires;"
               "choose role:owner=account; choose role:key=key; choose role:fingerprint=fingerprint;"
               "choose role:state=state; choose role:result-id=payment_id; choose role:answer=body;"
               "choose role:created=created_at; choose role:expires=expires_at;"
               "click part:unsafe; click block:answer; click reuse; click useUnsafe;"
               "click part:verification; step 3; key T; step 4;"
               "key Return; key Return; key Return; key Return;"
               "click addCheck; start A single request; click reuse; click addCheck;"
               "click runCast; client laptop; type key=another; ok; click addCheck;"
               "start A single request; step 7; click jump; click addCheck; choose check4:rows=0;"
               "start A retry after 23; click addCheck; start Two accounts; click addCheck";
    }

    void anExerciseIsCompletedWithClicksAndKeys() {
        QFETCH(QString, gestures);
        const Student student;
        open(student, QTest::currentDataTag());
        QVERIFY(graded(student, "total").startsWith("0 of 90"));
        student.perform(gestures);
        QVERIFY2(graded(student, "total") == "90 of 90 points. Now write the explanation.",
                 qPrintable(student.text("total") + student.said("remark:1:text") +
                            student.said("remark:2:text")));
        QVERIFY(!student.isTicked());
        student.perform("click part:explanation; type explanation=The database decides.");
        QCOMPARE(graded(student, "total"), fullMarks);
        QVERIFY(student.isTicked());

        const exercise::Answer answer = handIn(student).answers[QTest::currentDataTag()];
        QCOMPARE(
            exercise::gradeAnswer(exercise::loadAssignment(QTest::currentDataTag()).value(), answer).score(),
            90);
        QCOMPARE(answer.explanation, "The database decides.");
        QVERIFY(!answer.solutionViewed);
    }

    void anAssessmentCanBeDoneWithBlocks() {
        const Student student;
        open(student, "concurrent-first-use-assessment");
        student.perform("click part:implementation; click block:by-order");
        QVERIFY(graded(student, "remark:1:text").startsWith("✗"));
        student.click("block:by-account-and-order");
        QVERIFY(graded(student, "part:implementation").endsWith("30/30"));
        QVERIFY(!student.shows("workedSolution") && !student.shows("solution"));
        QVERIFY(handIn(student).answers.contains("concurrent-first-use-assessment"));
    }

    void answersTooLargeToGradeAreNotWritten() {
        const Student student;
        open(student, "concurrent-first-use");
        student.perform("click part:implementation");
        student->document().setDesignText("<?php" + std::string(std::size_t{1} << 20, ' '));
        const QTemporaryDir folder;
        const QString problem = student.fillDialog(
            "handIn", {{"name", "A Student"}, {"studentId", "s17"}, {"folder", folder.path()}});
        QVERIFY2(problem.contains("larger than 1 MiB"), qPrintable(problem));
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void handingInNamesThePartsThatAreMissing() {
        const Student student;
        open(student, "reject-key-reuse");
        student.perform("choose changed:charge=1");
        QString warning;
        QTimer::singleShot(0, [&] {
            warning = student.said("missing:reject-key-reuse");
            static_cast<QDialog*>(QApplication::activeModalWidget())->reject();
        });
        student.action("handIn").trigger();
        QCOMPARE(warning, "Still to do: Unsafe, Checks, Explain");
    }

    void aRequestWithItsFieldsReorderedIsTheSameUntilItsBodyIsEdited() {
        const Student student;
        open(student, "reject-key-reuse");
        student.perform("click part:verification; start The same; click addCheck");
        QVERIFY(student.text("check1:title").startsWith("The same request"));
        student.perform(R"(click runCast; client tablet; choose intent=A new intent, copied from this one;
                           type body={"amount":5000,"currency":"EUR"}; ok)");
        QCOMPARE(student.player().snapshot().attempts.at(1).request.value().currency, "EUR");
    }

    void lostPointsOpenTheirRun() {
        const Student student;
        open(student, "concurrent-first-use");
        student.click("part:implementation");
        const QString own = student.text("editor");
        QVERIFY(graded(student, "remark:1:text").contains("second charge"));
        student.click("remark:1");
        QVERIFY(student.player().snapshot().broken().contains(Property::Once));
        QCOMPARE(student.text("editor"), own);
    }

    void aRunOnTheModelDesignNeitherShowsItNorReplacesTheStudents() {
        const Student student;
        open(student, "concurrent-first-use");
        const QString own = student.text("editor");
        student.perform("choose race:charge=2; choose race:phone.1=200 OK; choose race:laptop.1=200 OK");
        QVERIFY(graded(student, "remark:1:text").contains("2 charges"));
        student.click("remark:1");
        QCOMPARE(student.player().snapshot().performed.at(Operation::Charge).count, 1);
        QVERIFY(!student.text("editor").contains("handle"));
        student.click("backToMine");
        QCOMPARE(student.text("editor"), own);
    }

    void eachPartKeepsItsOwnDesignAcrossARestart() {
        QString own;
        {
            const Student student;
            open(student, "concurrent-first-use");
            student.perform(QString("click part:implementation;") + claimFirst);
            own = student.text("editor");
            student.perform("click part:unsafe; choose design=row-lock");
        }
        const Student student({}, Student::Memory::Kept);
        QTRY_VERIFY(student.shows("useUnsafe"));
        QVERIFY(student.text("editor").contains("findForUpdate"));
        student.click("part:implementation");
        student.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(student.text("editor"), own);
        QVERIFY(student.find<QPushButton>("block:claim").isChecked() && !student.shows("typedNotice"));
        QVERIFY(graded(student, "part:implementation").endsWith("30/30"));
    }

    void anExerciseStartsFromTheDesignThatTheLessonEndedWith() {
        const Student student;
        student.perform(QString("click startCourse; click lesson:05-concurrent-first-use; click task4;") +
                        claimFirst);
        QTRY_VERIFY(student.isTicked());
        student.click("next");
        QVERIFY(graded(student, "part:implementation").endsWith("30/30"));
        QCOMPARE(handIn(student).answers["concurrent-first-use"].design,
                 student.text("editor").toStdString());
    }

    void removingAFieldShowsWhatIsLost() {
        const Student student;
        open(student, "design-the-record");
        student.click("part:implementation");
        const QString own = student.text("editor");
        for (const char* field : {"owner", "key", "fingerprint", "state", "answer", "expires"}) {
            QTest::mouseClick(&student.find(QString("field:") + field), Qt::LeftButton, {}, {8, 8});
            QTRY_VERIFY2(student.text("loss").startsWith("✗") && student.shows("backToMine"), field);
        }
        for (const char* field : {"result-id", "created"}) {
            QTest::mouseClick(&student.find(QString("field:") + field), Qt::LeftButton, {}, {8, 8});
            QVERIFY(student.text("loss").contains("audit") && student.text("loss").contains('?'));
        }
        QCOMPARE(student.text("editor"), own);
    }

    void theWorkedSolutionEarnsNothingAndIsRecordedForGood() {
        const Student student;
        open(student, "reject-key-reuse");
        const QString own = student.text("editor");
        student.click("workedSolution");
        QCOMPARE(graded(student, "total"), fullMarks);
        QVERIFY(student.text("editor").contains("key-reused") && !student.isTicked());
        student.click("workedSolution");
        QVERIFY(graded(student, "total").startsWith("0 of 90"));
        QCOMPARE(student.text("editor"), own);
        student.perform("click resetTask; choose changed:charge=1");
        QVERIFY(handIn(student).answers["reject-key-reuse"].solutionViewed);
    }

    void aRunBecomesAnAssignmentThatStudentsAnswerFromItsPack() {
        const QTemporaryDir folder;
        const Student student("concurrent-first-use");
        QCOMPARE(student.fillDialog("makeAssignment", {{"title", "Homework"}, {"folder", folder.path()}}),
                 "");
        QCOMPARE(student.text("lessonTitle"), "Homework");
        const auto assignment = exercise::loadAssignment(folder.filePath("homework").toStdString());
        VERIFY_OK(assignment);
        QCOMPARE(exercise::selfTest(*assignment), std::vector<std::string>());

        const QString pack = folder.filePath("homework.idemlab-pack");
        VERIFY_OK(course::writePack(course::loadCourse(folder.filePath("homework").toStdString()).value(),
                                    pack.toStdString()));
        QVERIFY(student->files().open(pack));
        QVERIFY(student.shows("exerciseForm") && !student.shows("workedSolution"));
        student.perform("click part:unsafe; start Homework; click useUnsafe");
        QVERIFY(graded(student, "remark:1:text").startsWith("✓"));
        QCOMPARE(exercise::gradeAnswer(*assignment, handIn(student).answers["homework"]).score(), 20);
    }
};

IDEMLAB_SUITE(ExercisesTest);
#include "exercises_test.moc"
