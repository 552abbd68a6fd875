#include "tests/ui/course/student.h"

#include <QFileDialog>

using namespace idemlab;
using testing::Student;

class FoldersTest : public QObject {
    Q_OBJECT

    /// Types each answer into the next file dialog of the action. Gives the folder in which each dialog
    /// opened.
    static QStringList pick(const Student& author, const char* action, const QStringList& answers) {
        QStringList opened;
        QTimer typist;
        connect(&typist, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                const QString answer = answers.value(opened.size());
                opened << dialog->directory().absolutePath();
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(answer);
                answer.isEmpty() ? dialog->reject() : static_cast<QDialog*>(dialog)->accept();
            }
        });
        typist.start();
        author.action(action).trigger();
        return opened;
    }

    QTemporaryDir scratch_;
    const QString good_ = scratch_.filePath("week é");
    const QString broken_ = scratch_.filePath("broken");

private Q_SLOTS:
    void initTestCase() {
        for (const QString& lesson : {good_ + "/one", good_ + "/two", broken_ + "/one"}) {
            QVERIFY(QDir().mkpath(lesson));
            std::filesystem::copy(testing::sourcePath("tests/fixtures/lesson-1"),
                                  pathFromText(lesson.toStdString()),
                                  std::filesystem::copy_options::recursive);
        }
        VERIFY_OK(writeFile(pathFromText(broken_.toStdString()) / "one/lesson.toml", "oops = ["));
    }

    void aGoodFolderClearsTheErrorOfABadOne() {
        const Student author;
        pick(author, "openLessons", {broken_});
        QVERIFY(author.said("banner").contains("lesson.toml:1"));
        QCOMPARE(pick(author, "openLessons", {good_}), QStringList{broken_});
        QVERIFY(author.shows("lesson:two") && !author.shows("banner"));
        QVERIFY(author->windowTitle().startsWith("Course map"));
    }

    void onlyAFolderThatCanBePackedAsksForAFile() {
        const Student author;
        QCOMPARE(pick(author, "packLessons", {broken_}).size(), 1);
        QVERIFY(author.said("banner").contains("lesson.toml:1"));
        pick(author, "packLessons", {good_, scratch_.filePath("week")});
        QVERIFY(author->files().open(scratch_.filePath("week.idemlab-pack")));
        QVERIFY(author.shows("lesson:two"));
    }
};

IDEMLAB_SUITE(FoldersTest);
#include "folders_test.moc"
