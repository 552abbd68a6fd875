#include "tests/core/exercise/classroom.h"
#include "tests/ui/support/test_window.h"

#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>

namespace idemlab::testing {

using grading::Classroom;
using grading::handInOf;
using grading::race;

class ClassTableTest : public QObject {
    Q_OBJECT

    static FileSet smallClass() {
        exercise::Answer racy = exercise::solutionOf(race);
        racy.design = exercise::sourceOf("check-then-act");
        racy.explanation = "<b>It looks first.</b>";
        return {{"a.handin", handInOf("Ada", "1")},
                {"b.handin", exercise::writeHandIn({"Bo", "2", {{race, racy}}})},
                {"c.handin", ""}};
    }

    static void dropAndWait(const TestWindow& window, const Path& source) {
        window.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(QString::fromStdString(pathText(source)))});
        QDragEnterEvent enter({20, 20}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop(QPoint(20, 20), Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(window->currentPage(), &enter);
        QApplication::sendEvent(window->currentPage(), &drop);
        QTRY_VERIFY_WITH_TIMEOUT(window.text("classSummary").contains("submission"), 60'000);
    }

    static void clickRow(const TestWindow& window, int row) {
        const auto& table = window.find<QTableView>("classTable");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, 0)).center());
    }

    static QString row(const TestWindow& window, int number) {
        return window.text("classTable").split('\n').value(number);
    }

private Q_SLOTS:
    void aClickShowsTheStudentsFailingRun() {
        const Classroom room(smallClass());
        const TestWindow window;
        dropAndWait(window, room.folder);
        const QAbstractItemModelTester tester(window.find<QTableView>("classTable").model());
        QCOMPARE(row(window, 0), "Ada | 1 | 20 | 30 | 20 | 20 | to mark | 90/100 | ⚑ a copy of the solution");
        QVERIFY(row(window, 2).endsWith("0/100 | Not graded: the file is empty"));
        QVERIFY(!window.shows("studentTimeline"));

        clickRow(window, 1);
        QVERIFY(window.text("studentSentence").contains("second charge"));
        QCOMPARE(window.text("theirExplanation"), "<b>It looks first.</b>");
        QCOMPARE(window.find("theirExplanation").property("textFormat").toInt(), Qt::PlainText);
        window.click("toWorkbench");
        QCOMPARE(window->document().design()->source, exercise::sourceOf("check-then-act"));
        window.click("backToClass");
        clickRow(window, 0);
        window.click("readDesign");
        QCOMPARE(window->document().design()->source, exercise::solutionOf(race).design);
    }

    void marksFromTheKeyboardSurviveARegradeAndARestart() {
        const Classroom room(smallClass());
        {
            const TestWindow window;
            dropAndWait(window, room.folder);
            window.find("classTable").setFocus();
            window.press(Qt::Key_Return);
            window.type("8,5");
            window.press(Qt::Key_Return);
            QCOMPARE(window.text("student"), "Bo");
            window.type("40"); // more than the part is worth, so the 0 is not taken
            QVERIFY(!window.find("mark:explanation").visibleRegion().isEmpty());
            window.click("mark:implementation");
            window.type("12");
            window.click("regrade");
            QTRY_VERIFY_WITH_TIMEOUT(window.text("classSummary").contains("submission"), 60'000);
            QVERIFY2(row(window, 1).contains("| 12 ✎ | 20 | 20 | 4 ✎ |"), qPrintable(row(window, 1)));
        }
        const TestWindow window;
        dropAndWait(window, room.folder);
        QVERIFY2(row(window, 0).contains("| 8.5 ✎ | 98.5/100 |"), qPrintable(row(window, 0)));
        QVERIFY(!window.text("classSummary").contains("to mark"));
    }

    void aDamagedMarksFileIsNeverReplaced() {
        FileSet files = smallClass();
        files[race + ".marks.toml"] = "format = 1\n[stud";
        const Classroom room(files);
        const TestWindow window;
        dropAndWait(window, room.folder);
        window.click("mark:explanation");
        window.type("5");
        QVERIFY(row(window, 0).contains("to mark"));
        QCOMPARE(readTextFile(room.folder / (race + ".marks.toml")).value(), "format = 1\n[stud");
    }

    void marksOfAReadOnlyFolderAreKeptElsewhere() {
        const Classroom room(smallClass());
        const QString folder = QString::fromStdString(pathText(room.folder));
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard(
            [&] { QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); });
        if (QFileInfo(folder).isWritable()) {
            QSKIP("this user can write to any folder");
        }
        const TestWindow window;
        dropAndWait(window, room.folder);
        window.click("mark:explanation");
        window.type("5");
        dropAndWait(window, room.folder);
        QVERIFY2(row(window, 0).contains("| 5 ✎ |"), qPrintable(row(window, 0)));
    }

    void anOpenedHandInChoosesItsAssignment() {
        const std::string name = "reject-key-reuse";
        const Classroom room(
            {{"a.handin", exercise::writeHandIn({"Ada", "1", {{name, exercise::solutionOf(name)}}})}});
        const TestWindow window(QString::fromStdString(pathText(room.folder / "a.handin")));
        QTRY_VERIFY_WITH_TIMEOUT(row(window, 0).contains("90/100"), 60'000);
        QCOMPARE(window.text("assignment"), "reject-key-reuse");

        window.choose("assignment", "design-the-record");
        QTRY_VERIFY_WITH_TIMEOUT(row(window, 0).contains("no answer to design-the-record"), 60'000);
    }
};

IDEMLAB_SUITE(ClassTableTest);

} // namespace idemlab::testing

#include "class_table_test.moc"
