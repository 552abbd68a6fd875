#include "tests/bench/long_scenario.h"
#include "tests/ui/support/test_window.h"
#include "ui/editor/code_editor.h"

#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QSpinBox>
#include <QTableView>

namespace idemlab::testing {
namespace {

TestWindow blankWindow() {
    TestWindow window;
    window.click("new");
    return window;
}

std::size_t firstStep(const TestWindow& window, const std::function<bool(const Event&)>& matches) {
    return editing::findStep(window.player().trace(), 0, matches).value();
}

} // namespace

class StagingTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aBlankScenarioChargesOnce() {
        const TestWindow window = blankWindow();
        QCOMPARE(window.text("design"), "no-key");
        QCOMPARE(window.text("performed"), "1");
        QCOMPARE(window.text("clients"), "● phone | ✓ done, 200 ch_1");
    }

    void oneKeyStagesConcurrentFirstUse() {
        const TestWindow window = blankWindow();
        window.press(Qt::Key_R);
        QCOMPARE(window.text("intended"), "1");
        QCOMPARE(window.text("performed"), "2");
        QCOMPARE(window.text("performedAmount"), "$100.00");
        QCOMPARE(window.text("alarm"), "✗ too many");
        QVERIFY(window.text("properties").startsWith("✗ One effect | broken at "));
        QVERIFY(window.text("sentence").contains("ch_2 is a second charge"));
        window.choose("design", "reference");
        QCOMPARE(window.text("performed"), "1");
        QVERIFY(window.text("records").startsWith("7c9e6679 | completed | everyone"));
        QVERIFY(!window.text("properties").contains("✗"));
    }

    void oneClickStagesADroppedReply() {
        const TestWindow window = blankWindow();
        window.click("drop");
        QCOMPARE(window.text("performed"), "2");
        QCOMPARE(window.text("clients"), "● phone | ✓ done, 200 ch_2");
        window.choose("design", "check-then-act");
        QCOMPARE(window.text("clients"), "● phone | ✓ done, 200 ch_1 (replay)");
    }

    void oneKeyStagesKeyReuse() {
        const TestWindow window = blankWindow();
        window.choose("design", "reference");
        window.press(Qt::Key_K);
        QCOMPARE(window.text("intendedAmount"), "$140.00");
        QCOMPARE(window.text("performedAmount"), "$50.00");
        QVERIFY(window.text("clients").endsWith("✗ failed, 422 key-reused"));
        window.choose("design", "row-lock");
        QVERIFY(window.text("properties").contains("✗ Own reply"));
    }

    void undoAndRedoCoverStagingAndDesign() {
        const TestWindow window = blankWindow();
        window.press(Qt::Key_C);
        window.choose("design", "reference");
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.text("design"), "no-key");
        QCOMPARE(window.text("performed"), "2");
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window->document().scenario(), blankScenario());
        window.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(window.text("performed"), "2");
    }

    void draggingAReadPastTheOthersWriteEndsTheRace() {
        const TestWindow window = blankWindow();
        window.choose("design", "check-then-act");
        window.press(Qt::Key_R);
        const std::size_t read =
            firstStep(window, [](const Event& event) { return event.client == "laptop" && event.statement; });
        // Further than causality allows: it stops at the last place on offer.
        window.dragStep(read, window.player().trace().events.size() - 1);
        window.press(Qt::Key_End);
        QCOMPARE(window.text("performed"), "1");
        window.press(Qt::Key_Z, Qt::ControlModifier);
        window.press(Qt::Key_End);
        QCOMPARE(window.text("performed"), "2");
    }

    void aStepWithNowhereToGoSaysSo() {
        const TestWindow window = blankWindow();
        window.dragStep(2, 0);
        QVERIFY(window.text("banner").contains("cannot go there"));
        QCOMPARE(window->document().scenario(), blankScenario());
    }

    void altUpMovesTheSelectedStep() {
        const TestWindow window = blankWindow();
        window.press(Qt::Key_R);
        window.clickStep(1);
        window.press(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(window.player().trace().events[0].client, "laptop");
        QCOMPARE(window.player().playhead(), 1U);
    }

    void clickingAWorkerAdvancesItOneStep() {
        const TestWindow window = blankWindow();
        window.press(Qt::Key_R);
        ui::TimelineView& view = window->timeline();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.headerCentre(view.timeline().lanes()[3]));
        QCOMPARE(window.player().currentEvent()->attempt, "laptop.1");
        QCOMPARE(window.text("performed"), "1");
    }

    void theMenuOfAStepDropsItsMessage() {
        const TestWindow window = blankWindow();
        window.clickStep(2, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        auto* drop = window->findChild<QAction*>("drop");
        QCOMPARE(drop->text(), "&Drop this provider call");
        QVERIFY(!menu->actions().contains(window->findChild<QAction*>("remove")));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(drop).center());
        QCOMPARE(window->document().scenario().stage.back(),
                 Direction(stage::Drop{"phone.1", Message::ProviderCall}));
    }

    void aClientCannotTellALostRequestFromALostReply() {
        const auto seen = [](std::size_t lostStep) {
            const TestWindow window = blankWindow();
            window.clickStep(lostStep);
            window.press(Qt::Key_D);
            window.press(Qt::Key_V);
            window.press(Qt::Key_Home);
            window.press(Qt::Key_Down);
            window.press(Qt::Key_Down);
            return QStringList{window.text("counter"), window.text("sentence"), window.text("clients"),
                               window.text("performed")};
        };
        QCOMPARE(seen(0), seen(4));
        QCOMPARE(seen(4).front(), "Step 2 of 3");
    }

    void aNewScenarioLeavesAClientsView() {
        const TestWindow window = blankWindow();
        window.press(Qt::Key_V);
        QCOMPARE(window.text("performed"), "?");
        window.press(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(window.text("performed"), "1");
    }

    void whyLightsTheStepsBehindABrokenProperty() {
        const TestWindow window("concurrent-first-use");
        QTest::mouseClick(window.find<QAbstractScrollArea>("properties").viewport(), Qt::LeftButton, {},
                          {40, 8});
        const auto& lit = window.player().litSteps();
        QCOMPARE(
            std::ranges::count_if(
                lit, [&](std::size_t step) { return !window.player().trace().events[step].effects.empty(); }),
            2);
        QVERIFY(window.text("sentence").contains("no row"));
        QVERIFY(window.text("story").contains("Step 10: phone.1 charges $50.00."));
        window.press(Qt::Key_Escape);
        QVERIFY(lit.empty() && !window.shows("story"));
    }

    void theEnterThatPicksADatabaseStagesNothing() {
        const TestWindow window("concurrent-first-use");
        const auto stage = window->document().scenario().stage;
        window.clickStep(2);
        window.click("database");
        // As from a keyboard, so that shortcuts get their turn.
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Return}) {
            QTest::keyClick(window->windowHandle(), key);
        }
        QCOMPARE(window.text("database"), "SQLite");
        QCOMPARE(window->document().scenario().stage, stage);
    }

    void theSameStagingDeadlocksOnMariaDb() {
        const TestWindow window("concurrent-first-use");
        window.choose("database", "MariaDB, repeatable read");
        QCOMPARE(window.text("performed"), "1");
        window.clickStep(firstStep(
            window, [](const Event& event) { return event.statement && event.statement->failure; }));
        window->panelColumn().showTab(window->findChild<QWidget*>("step"));
        QVERIFY(window.text("step").startsWith("INSERT INTO"));
        QVERIFY(window.text("step").contains("Error 1213"));
    }

    void eachDatabaseRefusesTheSecondInsertWithItsOwnCode_data() {
        QTest::addColumn<QString>("database");
        QTest::addColumn<QString>("code");
        const QStringList codes{"23505", "23505", "40001", "1213", "1062", "5"};
        for (const DatabaseKind kind : allOf<DatabaseKind>()) {
            QTest::newRow(std::string(nameOf(kind)).c_str())
                << ui::qt(titleOf(kind)) << codes[static_cast<int>(kind)];
        }
    }

    void eachDatabaseRefusesTheSecondInsertWithItsOwnCode() {
        QFETCH(QString, database);
        QFETCH(QString, code);
        const TestWindow window("concurrent-first-use");
        window.choose("design", "row-lock-unique");
        window.choose("database", database);
        window.clickStep(firstStep(
            window, [](const Event& event) { return event.statement && event.statement->failure; }));
        QVERIFY2(window.text("sentence").contains("(" + code + ")"), qPrintable(window.text("sentence")));
    }

    void inACrowdedRunThePanelsShowTheClientAndRecordOfTheStep() {
        const TestWindow window = blankWindow();
        window->document().change(longScenario(80), {});
        window.player().setPlayhead(
            firstStep(window,
                      [](const Event& event) { return event.client == "c1065" && !event.rows.empty(); }) +
            1);
        const auto lastInView = [&](const char* name, int column) {
            const auto& table = window.find<QTableView>(name);
            return table.indexAt({4, table.viewport()->height() - 12})
                .siblingAtColumn(column)
                .data()
                .toString();
        };
        QVERIFY(lastInView("clients", 0).endsWith("c1065"));
        QCOMPARE(lastInView("records", 1), "processing");
    }

    void aWideTimelineScrollsSidewaysToWhoeverActs() {
        const TestWindow window = blankWindow();
        Scenario crowd = longScenario(40);
        std::erase_if(crowd.stage,
                      [](const Direction& each) { return !std::holds_alternative<stage::Send>(each); });
        window->document().change(crowd, {});
        const QScrollBar& sideways = *window->timeline().horizontalScrollBar();
        window.player().setPlayhead(1);
        QCOMPARE(sideways.value(), 0);
        window.player().setPlayhead(41); // the first worker starts, to the right of all forty clients
        QVERIFY(sideways.value() > sideways.maximum() / 3);
    }

    void aStepShowsItsLineItsVariablesAndWhoSeesTheRows() {
        const TestWindow window("concurrent-first-use");
        window.clickStep(firstStep(window, [](const Event& event) { return !event.violations.empty(); }));
        const int line = window.find<ui::CodeEditor>("editor").currentLine();
        QVERIFY(window.text("editor").section('\n', line - 1, line - 1).contains("$provider->execute"));
        QVERIFY(window.text("variables").contains("$record | null"));
        QVERIFY(window.text("records").contains("processing | phone.1 only"));
        QVERIFY(window.text("records").contains("processing | laptop.1 only"));
    }

    void theFormChangesAmountsAndKeyPolicies() {
        const TestWindow window("dropped-response");
        window.choose("design", "reference");
        window.click("cast");
        window.choose("keys", "A new one for each attempt");
        auto& amount = window.find<QSpinBox>("amount");
        amount.selectAll();
        QTest::keyClicks(&amount, "1250");
        QTest::keyClicks(&window.find("retryOn"), ", soon");
        QVERIFY(window.text("mistake").contains("soon"));
        window.find<QLineEdit>("retryOn").setText("no-reply");
        QTest::keyClick(&window.find("retryOn"), Qt::Key_Return);
        QCOMPARE(window.text("performedAmount"), "$25.00");
    }
};

IDEMLAB_SUITE(StagingTest);

} // namespace idemlab::testing

#include "staging_test.moc"
