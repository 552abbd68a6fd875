#include "core/course/judging/judge.h"
#include "core/course/pack/pack.h"
#include "tests/ui/course/student.h"

#include <QDropEvent>
#include <QMimeData>
#include <QProcess>

using namespace idemlab;
using testing::Student;

class CourseTest : public QObject {
    Q_OBJECT

    static QString gesturesFor(const std::string& task) {
        const std::string all = readTextFile(testing::sourcePath("tests/ui/course/gestures.txt")).value();
        return QString::fromStdString(all)
            .section(QString::fromStdString(task) + ": ", 1)
            .section('\n', 0, 0);
    }

    /// Design tasks are done with the blocks alone, and lists by trying each entry.
    static void finish(const Student& student, const course::Lesson& lesson, const course::Task& task) {
        const std::size_t options = course::pickTexts(task).size();
        for (std::size_t option = 1; option <= options && !student.isTicked(); ++option) {
            student.click(QString("option%1").arg(option));
            QVERIFY(QTest::qWaitFor([&] { return !student.said("feedback").remove("Checking…").isEmpty(); },
                                    20'000));
        }
        if (task.blocks) {
            QVERIFY(!student.shows("typedNotice"));
            student.build(*task.blocks, task.solution.value().blocks.value());
        }
        student.perform(gesturesFor(lesson.name + "/" + task.name));
        QVERIFY2(QTest::qWaitFor([&] { return student.isTicked(); }, 20'000), task.name.c_str());
    }

private Q_SLOTS:
    void everyBuiltInLessonCanBeFinishedWithNoSolutionShown() {
        const Student student;
        student.click("startCourse");
        for (const course::Lesson& lesson : course::builtInCourse().lessons) {
            if (lesson.kind == course::LessonKind::Assignment) {
                continue;
            }
            student.click("lesson:" + QString::fromStdString(lesson.name));
            for (const course::Task& task : lesson.tasks) {
                QCOMPARE(student.text("goal").mid(2).toStdString(), task.goal);
                if (!std::holds_alternative<course::ExerciseTask>(task.demand)) {
                    finish(student, lesson, task);
                }
                QVERIFY2(!QTest::currentTestFailed(), lesson.name.c_str());
                student.click(&task == &lesson.tasks.back() ? "map" : "next");
            }
        }
        QCOMPARE(student.text("progress"), "13 of 16 lessons done"); // three end in an exercise
    }

    void aFixedDesignIsShownInWordsUntilTheStudentAsksForPhp() {
        const Student student;
        student.perform("click startCourse; click lesson:05-concurrent-first-use");
        QVERIFY(student.shows("outline") && !student.shows("editor"));
        student.perform("click showCode; click next");
        QVERIFY(!student.shows("outline") && student.text("editor").contains("function handle"));
    }

    void theFormOfClientsOffersOnlyWhatTheTaskMayChange() {
        const Student student;
        student.perform(
            "click startCourse; click lesson:03-where-keys-are-made; click task2; click taskCast");
        QVERIFY(student.shows("keys"));
        for (const char* field : {"name", "retryOn", "body", "add"}) {
            QVERIFY2(!student.shows(field), field);
        }
        student.perform("ok; click map; click lesson:01-the-silent-timeout; click task2; click cast");
        QVERIFY(!student.shows("keys"));
        student.click("add");
        QVERIFY(student.shows("keys") && student.shows("body"));
    }

    void theCardKeepsItsWidthFromTaskToTask() {
        const Student student;
        student.perform("click startCourse; click lesson:04-memory-forgets; click next");
        const int width = student.find("lessonCard").parentWidget()->width();
        student.perform("click next; click next; click next; click next");
        QCOMPARE(student.find("lessonCard").parentWidget()->width(), width);
    }

    void aRunWithTheFailingStepsIsNotCalledAnotherRun() {
        const Student student;
        student.perform("click startCourse; click lesson:04-memory-forgets; click task2; click drop");
        QTRY_VERIFY(student.isTicked());
        student.click("task4");
        QTRY_VERIFY(student.said("feedback").contains("second charge"));
        QVERIFY(!student.shows("failingRun"));
    }

    void theShortCourseSkipsTheOtherLessons() {
        const Student student;
        student.click("startCourse");
        QTest::keyClick(&student.find("shortCourse"), Qt::Key_Space);
        QCOMPARE(student.text("progress"), "0 of 6 lessons done");
        student.click("lesson:03-where-keys-are-made");
        while (student.text("lessonTitle") == "Where keys are made") {
            student.click("next");
        }
        QCOMPARE(student.text("lessonTitle"), "Concurrent first use");
    }

    void aKillLosesAtMostTheLastSecond() {
        testing::UiSandbox::forgetEverything();
        QProcess typist;
        typist.start(QApplication::applicationFilePath(),
                     {"--type-until-killed", QApplication::applicationName()});
        qsizetype words = 0;
        while (words < 25 && typist.waitForReadyRead()) {
            words += typist.readAll().size();
        }
        typist.kill();
        typist.waitForFinished();
        QVERIFY(words >= 25);
        const Student student({}, Student::Memory::Kept);
        QTRY_VERIFY(student.shows("lessonCard"));
        QVERIFY2(student.text("editor").contains(QString(" w%1 ").arg(words - 10)),
                 qPrintable(student.text("editor")));
    }

    void aSecondWindowTakesUpWhatTheFirstDid() {
        const Student one(Student::sampleLesson());
        const Student two(Student::sampleLesson(), Student::Memory::Kept);
        two.click("option2");
        QVERIFY(!one.isTicked());
        one->activateWindow();
        QTRY_VERIFY(one.isTicked());
    }

    void aDamagedWorkbookIsReportedAndKept() {
        testing::UiSandbox::forgetEverything();
        const Path file = pathFromText(Student::workbookFile().toStdString());
        QVERIFY(course::writeFiles({{"workbook.sqlite", "no database"}}, file.parent_path()));
        const Student student(Student::sampleLesson(), Student::Memory::Kept);
        QVERIFY(student.text("banner").contains("damaged"));
        student.click("option2");
        student.click("map");
        QVERIFY(student.text("workbookWarning").contains("workbook-2.sqlite"));
        QCOMPARE(readTextFile(file).value(), "no database");
    }

    void aRunBecomesALessonWhosePackOpensByDrag() {
        const QTemporaryDir folder;
        const Student student("dropped-response");
        const std::map<QString, QString> fields{{"title", "Week 3"}, {"folder", folder.path()}};
        QCOMPARE(student.fillDialog("makeLesson", fields), "");
        QCOMPARE(student.text("lessonTitle"), "Week 3");
        student.click("task2");
        QVERIFY(student.shows("solution"));
        QVERIFY(student.fillDialog("makeLesson", fields).contains("already exists"));

        const QString pack = folder.filePath("week.idemlab-pack");
        VERIFY_OK(course::writePack(course::loadCourse(folder.filePath("week-3").toStdString()).value(),
                                    pack.toStdString()));
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(pack)});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QApplication::sendEvent(&*student, &enter);
        QApplication::sendEvent(&*student, &drop);
        student.click("task2");
        QVERIFY(!student.shows("solution"));
        QTest::keyClick(&student.find("timeline"), Qt::Key_D);
        QTRY_VERIFY(student.isTicked());
    }
};

IDEMLAB_SUITE(CourseTest);
#include "course_test.moc"
