#include "tests/ui/support/test_window.h"
#include "ui/panels/cell_table.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QLabel>
#include <QMenuBar>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSplitter>
#include <QTextDocumentFragment>

namespace idemlab::testing {

class HabitsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFirstStartWelcomesAndAnUnknownNameSaysSo() {
        QVERIFY(TestWindow().shows("welcome"));
        const TestWindow window("dropped-responce");
        QVERIFY(window.shows("welcome"));
        QVERIFY(window.text("banner").contains("dropped-response"));
        window.press(Qt::Key_Escape);
        QVERIFY(!window.shows("banner"));
    }

    void aLetterInAnOpenMenuPicksItsItemAndStagesNothing() {
        const TestWindow window("concurrent-first-use");
        QMenu& file = window->menu(ui::MainWindow::Menu::File);
        QSignalSpy picked(&file, &QMenu::triggered);
        file.clear();
        file.addAction("&Toast");
        file.popup(window->pos());
        QTest::keyClick(window->windowHandle(), Qt::Key_T);
        QCOMPARE(picked.size(), 1);
        QCOMPARE(window->document().history().count(), 0);
    }

    void theLayoutIsRemembered() {
        {
            const TestWindow window("key-reuse");
            window->findChild<QSplitter*>()->setSizes({300, 800, 338});
            window->close();
        }
        const TestWindow window("key-reuse", TestWindow::Memory::Kept);
        QCOMPARE(window->findChild<QSplitter*>()->sizes().front(), 300);
    }

    void everyButtonFitsOnASmallScreen() {
        const TestWindow window("concurrent-first-use");
        window->resize(1280, 720);
        QTRY_COMPARE(window->size(), QSize(1280, 720));
        QApplication::processEvents();
        for (const QPushButton* button : window->findChildren<QPushButton*>()) {
            const bool whole = button->width() >= button->sizeHint().width() &&
                               button->mapTo(&*window, button->rect().topRight()).x() < 1280;
            QVERIFY2(!button->isVisible() || whole, qPrintable(button->text()));
        }
    }

    void tabGoesRoundInReadingOrderAndEachStopHasAName() {
        const TestWindow window("concurrent-first-use");
        QStringList reached;
        window.press(Qt::Key_Tab);
        for (int stop = 0; stop < 100 && !window->timeline().hasFocus(); ++stop) {
            QWidget* widget = QApplication::focusWidget();
            reached << widget->objectName();
            QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                     widget->metaObject()->className());
            // Tab indents in the editor; with Control it moves on.
            window.press(Qt::Key_Tab, reached.back() == "editor" ? Qt::ControlModifier : Qt::NoModifier);
        }
        const QStringList expected{"cast",     "clients", "records", "properties", "play",   "design",
                                   "database", "race",    "find",    "present",    "bounds", "editor"};
        reached.removeIf([&](const QString& name) { return !expected.contains(name); });
        QCOMPARE(reached.join(" "), expected.join(" "));
    }

    void noTwoMenuItemsShareAKey() {
        const TestWindow window("concurrent-first-use");
        QMap<QKeySequence, QString> owners;
        QStringList clashes;
        for (const QAction* title : window->menuBar()->actions()) {
            QMap<QKeySequence, QString> letters;
            for (const QAction* action : title->menu()->actions()) {
                const auto claim = [&](QMap<QKeySequence, QString>& taken, const QKeySequence& key) {
                    if (!key.isEmpty() && taken.contains(key)) {
                        clashes << taken[key] + " / " + action->text();
                    }
                    taken[key] = action->text();
                };
                claim(letters, QKeySequence::mnemonic(action->text()));
                for (const QKeySequence& key : action->shortcuts()) {
                    claim(owners, key);
                }
            }
        }
        QCOMPARE(clashes.join("; "), "");
    }

    void allPanelsShowWithoutScrollingOnASmallScreen() {
        const TestWindow window("concurrent-first-use");
        window->resize(1280, 720);
        QTRY_COMPARE(window->size(), QSize(1280, 720));
        QTRY_COMPARE(window->panelColumn().verticalScrollBar()->maximum(), 0);
        window.press(Qt::Key_W);
        QVERIFY(window.shows("story"));
        QCOMPARE(window->size(), QSize(1280, 720));
    }

    void markupInAKeyStaysText() {
        const TestWindow window("dropped-response");
        Scenario scenario = window->document().scenario();
        scenario.clients[0].key = "<i>k";
        window->document().change(scenario, {});
        window.clickStep(0);
        QVERIFY(QTextDocumentFragment::fromHtml(window.text("sentence")).toPlainText().contains("<i>k"));
        for (const QLabel* label : window->findChildren<QLabel*>()) {
            QVERIFY(label->textFormat() != Qt::AutoText || label->text().isEmpty());
        }
    }

    void aHiddenOutcomeGivesNothingAway() {
        const TestWindow window("concurrent-first-use");
        window.player().setOutcomeHidden(true);
        QCOMPARE(window.text("performed"), "?");
        QVERIFY(!window.text("properties").contains("✗"));
        window.clickStep(3);
        QCOMPARE(window->timeline().timeline().rowCount(), 4U);
        QCOMPARE(window.text("counter"), "Step 4");
    }

    void aLessonShowsOnlyItsPanels() {
        const TestWindow window("dropped-response");
        const auto stage = window->document().scenario().stage;
        window->setPanels({Panel::Clients});
        window.press(Qt::Key_R);
        QVERIFY(window.shows("clients"));
        QVERIFY(!window.shows("editor") && !window.shows("performed") && !window.shows("race"));
        QCOMPARE(window->document().scenario().stage, stage);
    }

    void playRunsFromTheStartAndTheModelsStaySound() {
        const TestWindow window("concurrent-first-use");
        for (const ui::CellTable* table : window->findChildren<ui::CellTable*>()) {
            new QAbstractItemModelTester(table->model(), table->model());
        }
        window.press(Qt::Key_Space);
        QTRY_COMPARE(window.player().playhead(), 2U);
        window.press(Qt::Key_Space);
        QCOMPARE(window.text("play"), "Play");
        while (!window.player().atEnd()) {
            window.click("forward");
        }
    }

    void aClickOnTheSliderGoesToThatStep() {
        const TestWindow window("key-reuse");
        window.click("playhead");
        QCOMPARE(window.text("counter"), "Step 8 of 16");
    }

    void theDarkThemeReachesTheTimeline() {
        const TestWindow window("key-reuse");
        const auto lightness = [&] {
            return window->timeline().grab().toImage().pixelColor(2, 2).lightness();
        };
        window.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        const int dark = lightness();
        window.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(dark < 60 && lightness() > 240);
    }
};

IDEMLAB_SUITE(HabitsTest);

} // namespace idemlab::testing

#include "habits_test.moc"
