#include "core/course/lesson/lesson.h"
#include "tests/ui/course/student.h"
#include "ui/editor/code_editor.h"

#include <QDialogButtonBox>
#include <QMenu>
#include <QTextBrowser>

using namespace idemlab;
using testing::Student;

class TasksTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void nothingGivesAPredictionAway() {
        const Student student(Student::sampleLesson());
        student.press(Qt::Key_End);
        student.press(Qt::Key_D);
        QCOMPARE(student.player().playhead(), 1U);
        QVERIFY(student.player().outcomeHidden());
        QVERIFY(!student.action("export").isEnabled() && !student.action("makeLesson").isEnabled());
        QStringList words{student->windowTitle()};
        for (const QWidget* widget : student->findChildren<QWidget*>()) {
            if (widget->isVisible()) {
                words << widget->property("text").toString() << widget->toolTip() << widget->accessibleName();
            }
        }
        QCOMPARE(words.filter("twice") + words.filter("charged again"), QStringList());

        student.click("option1");
        QTRY_COMPARE(student.said("feedback"), "Not so. In the run: 2 charges.");
        QVERIFY(student.isTicked() && student.player().atEnd() && !student.player().outcomeHidden());
        QVERIFY(student.text("afterText").contains("The retry charged again."));
        student.click("option2");
        QVERIFY(student.text("feedback").startsWith("Not so."));
        student.click("resetTask");
        QVERIFY(student.player().outcomeHidden() && !student.isTicked() && !student.shows("afterText"));
    }

    void aLessonsMarkupStaysText() {
        const Student student(Student::sampleLesson());
        QVERIFY(student.find("taskText").accessibleName().contains("<b>markup</b>"));
    }

    void aGoalTicksWhenTheRunMeetsItAndTheNextTaskKeepsThatRun() {
        const Student student(Student::sampleLesson());
        student.click("next");
        QTRY_COMPARE(student.said("finding1"), "○ “One effect” is broken");
        student.click("showCode");
        QVERIFY(student.find<ui::CodeEditor>("editor").isReadOnly());
        student.press(Qt::Key_R);
        QTRY_VERIFY(student.isTicked());
        student.click("next");
        QCOMPARE(student.player().trace().clients.size(), 2U);
    }

    void blocksWriteTheCodeAndUndoMovesBoth() {
        const Student student(Student::sampleLesson());
        student.click("task3");
        for (const char* name : {"remove:look", "remove:save", "block:claim", "block:complete", "up:claim"}) {
            student.click(name);
        }
        const QString code = student.text("editor");
        QVERIFY(code.contains("insertOrIgnore") && code.indexOf("insertOrIgnore") < code.indexOf("execute("));
        QTRY_COMPARE(student.said("finding1"), "✗ Any order");
        student.click("failingRun");
        QVERIFY(student.player().snapshot().broken().contains(Property::Once));
        student.click("block:unique");
        QTRY_VERIFY(student.isTicked());
        student.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(student.find<QPushButton>("block:plain").isChecked());
    }

    void aStepCanBeDraggedPastAnother() {
        const Student student(Student::sampleLesson());
        student.click("task3");
        QWidget& row = student.find("block:look");
        QTest::mousePress(&row, Qt::LeftButton, {}, {30, 10});
        QTest::mouseMove(&row, {30, row.height() + 30});
        QTest::mouseRelease(&row, Qt::LeftButton, {}, {30, 10});
        QVERIFY(student.text("editor").indexOf("execute(") < student.text("editor").indexOf("->find("));
    }

    void aClientIsFixedInItsForm() {
        const Student student(Student::sampleLesson());
        student.click("task4");
        QTRY_COMPARE(student.said("finding1").left(1), "✗");
        student.perform("click taskCast; choose keys=One for the intent; ok");
        QTRY_VERIFY(student.isTicked());
    }

    void aWrongChoiceOpensTheRunThatRefutesIt() {
        const Student student(Student::sampleLesson());
        student.click("task5");
        student.click("option1");
        QTRY_VERIFY(student.said("feedback").endsWith("Both look before either writes."));
        QCOMPARE(student.player().snapshot().performed.at(Operation::Charge).count, 2);
        QVERIFY(!student.isTicked());
        student.click("option2");
        QTRY_VERIFY(student.isTicked());
    }

    void hintsGoDeeperAndTheSolutionIsRecordedAndCanBeLeft() {
        const Student student(Student::sampleLesson());
        student.click("task3");
        student.click("block:unique");
        const QString own = student.text("editor");
        QTRY_COMPARE(student.said("finding1"), "✗ Any order");
        for (const char* start :
             {"Hint 1 of 3. Who gets", "Hint 2 of 3.", "Hint 3 of 3. Try the block “Claim"}) {
            student.click("hint");
            QTRY_VERIFY2(student.said("hintText").startsWith(start), qPrintable(student.said("hintText")));
        }
        QVERIFY(student.player().snapshot().broken().contains(Property::Once)); // the run that they tell of
        student.click("solution");
        QTRY_VERIFY(student.isTicked());
        student.click("task1");
        student.click("task3");
        QVERIFY(student.text("solutionText").startsWith("Solution viewed"));
        auto& attempts = *student->findChild<QMenu*>("attemptsMenu");
        attempts.popup({});
        QVERIFY(attempts.actions().back()->text().endsWith("before the solution"));
        QTest::mouseClick(&attempts, Qt::LeftButton, {},
                          attempts.actionGeometry(attempts.actions().back()).center());
        QCOMPARE(student.text("editor"), own);
    }

    void aLongSearchLeavesTheWindowFree() {
        const QTemporaryDir folder;
        QVERIFY(writeFile(pathFromText(folder.filePath("lesson.toml").toStdString()), R"(format = 1
            title = "Slow"
            scenario = "concurrent-first-use"
            design = "reference"
            tasks = [{ name = "a", kind = "change", goal = "Wait", checks = [{ kind = "search", cast_size = 9 }] }])"));
        const Student student(folder.path());
        student.press(Qt::Key_Home);
        student.press(Qt::Key_Right);
        QCOMPARE(student.player().playhead(), 1U);
        QCOMPARE(student.text("feedback"), "Checking…");
        student.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!student.shows("lessonCard"));
    }

    void openingSomethingElseGivesTheWholeWorkbenchBack() {
        const Student student(Student::sampleLesson());
        student->files().open("key-reuse");
        QVERIFY(!student.shows("lessonCard") && student->panels() == allPanels());
        QVERIFY(student.player().atEnd() && !student.player().concealed());
        QVERIFY(!student.find<ui::CodeEditor>("editor").isReadOnly());
    }

    void anotherFeaturesTraceEndsAPredictionAndIsShownWhole() {
        const Student student(Student::sampleLesson());
        student->document().showTrace(std::make_shared<const Trace>(student.player().trace()));
        QVERIFY(!student.shows("lessonCard") && !student.player().concealed());
        student.press(Qt::Key_End);
        QVERIFY(student.player().atEnd());
    }

    void aLinkOpensTheGlossaryAtItsTerm() {
        const Student student(Student::sampleLesson());
        QMetaObject::invokeMethod(&student.find("taskText"), "linkActivated", Q_ARG(QString, "0"));
        const auto* page = student.find("pageViewer").focusWidget();
        QCOMPARE(page->accessibleName(), "Glossary");
        QCOMPARE(static_cast<const QTextBrowser*>(page)->textCursor().selectedText(), "Lease");
    }
};

IDEMLAB_SUITE(TasksTest);
#include "tasks_test.moc"
