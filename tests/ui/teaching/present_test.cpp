#include "tests/ui/support/test_window.h"
#include "ui/editor/code_editor.h"
#include "ui/present/present_page.h"

#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

namespace idemlab::testing {
namespace {

TestWindow presenting(const QString& scenario, QSize size = {1280, 720}) {
    TestWindow window(scenario);
    window.press(Qt::Key_F5);
    // The test's screen is not the projector's.
    window->showNormal();
    window->resize(size);
    return window;
}

bool isWhole(const QLabel& label) {
    return label.wordWrap() ? label.heightForWidth(label.width()) <= label.height()
                            : label.sizeHint().width() <= label.width();
}

} // namespace

class PresentTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void pageDownAloneGivesTheWholeLectureWithNothingClipped_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("1280x720") << QSize(1280, 720);
        QTest::newRow("1024x768") << QSize(1024, 768);
    }

    void pageDownAloneGivesTheWholeLectureWithNothingClipped() {
        QFETCH(QSize, size);
        const std::vector<Path> files = ui::demonstrationFiles();
        const TestWindow window = presenting(QString::fromStdString(pathText(files.front())), size);
        QStringList outcomes;
        for (const Path& file : files) {
            QCOMPARE(window->document().origin(), file);
            QCOMPARE(window.player().playhead(), 0U);
            while (window.text("performed") == "?") {
                window.press(Qt::Key_PageDown);
                QCOMPARE(window->size(), size);
                for (const char* name : {"caption", "presentedSentence", "presentedTitle", "hint"}) {
                    QVERIFY2(isWhole(window.find<QLabel>(name)), qPrintable(window.text(name)));
                }
                QVERIFY2(window.find("presentedSentence").font().pixelSize() >= 15,
                         qPrintable(window.text("presentedSentence")));
                for (const QScrollArea* panels : window.find("presentation").findChildren<QScrollArea*>()) {
                    QCOMPARE(panels->widget()->size(), panels->viewport()->size());
                }
                QCOMPARE(window.find<ui::TimelineView>("timeline").horizontalScrollBar()->maximum(), 0);
            }
            QVERIFY(window.player().atEnd());
            QCOMPARE(window.text("caption").toStdString(),
                     window->document().scenario().bookmarks.back().caption);
            outcomes << window.text("performed");
            window.press(Qt::Key_PageDown);
        }
        QCOMPARE(outcomes, QStringList({"2", "2", "1", "2", "1", "2"}));
    }

    void pageUpStepsBackAndHidesTheOutcomeAgainAtTheStart() {
        const TestWindow window = presenting("dropped-response");
        window.press(Qt::Key_PageDown);
        window.press(Qt::Key_PageDown);
        window.press(Qt::Key_O);
        window.press(Qt::Key_PageUp);
        QCOMPARE(window.text("performed"), "0");
        window.press(Qt::Key_PageUp);
        QCOMPARE(window.text("performed"), "?");
    }

    void blankingLosesNoStepAndEscapeLeaves() {
        const TestWindow window = presenting("key-reuse");
        window.press(Qt::Key_B);
        QCOMPARE(window.find("presentation").grab().toImage().pixelColor(300, 300), QColor(Qt::black));
        window.press(Qt::Key_PageDown);
        QVERIFY(!window.shows("blank"));
        QCOMPARE(window.player().playhead(), 0U);
        window.press(Qt::Key_Escape);
        QVERIFY(window.shows("editor") && !window.player().outcomeHidden());
    }

    void aFaultCanBeStagedLive() {
        const TestWindow window = presenting("key-reuse");
        window.press(Qt::Key_PageDown);
        window.press(Qt::Key_D);
        QCOMPARE(window.player().currentEvent()->kind, EventKind::Drop);
        QCOMPARE(window.text("performed"), "?");
    }

    void aCaptionIsLeftOutOnceTheRunIsAnother() {
        const TestWindow window =
            presenting(QString::fromStdString(pathText(ui::demonstrationFiles().front())));
        window.press(Qt::Key_PageDown);
        const QString opening = window.text("caption");
        window.press(Qt::Key_D);
        QVERIFY(window.find("presentation").findChild<QLabel*>("caption")->text().isEmpty());
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.text("caption"), opening);
        window.choose("design", "reference");
        QVERIFY(window.find("presentation").findChild<QLabel*>("caption")->text().isEmpty());
    }

    void hShowsTheHandlerAtTheWorkersLine() {
        const TestWindow window = presenting("concurrent-first-use");
        for (int step = 0; step < 4; ++step) {
            window.press(Qt::Key_PageDown);
        }
        window.press(Qt::Key_H);
        const int line = window.find<ui::CodeEditor>("presentedCode").currentLine();
        QVERIFY(window.text("presentedCode").section('\n', line - 1, line - 1).contains("findForUpdate"));
    }

    void aBookmarkIsKeptInTheScenario() {
        const TestWindow window("key-reuse");
        window.clickStep(2);
        window.press(Qt::Key_B, Qt::ControlModifier);
        window.type("<b>Watch</b>");
        window.press(Qt::Key_Return);
        QCOMPARE(window->document().scenario().bookmarks, std::vector({Bookmark{3, "<b>Watch</b>"}}));
        QCOMPARE(window.text("captionText"), "<b>Watch</b>");
    }
};

IDEMLAB_SUITE(PresentTest);

} // namespace idemlab::testing

#include "present_test.moc"
