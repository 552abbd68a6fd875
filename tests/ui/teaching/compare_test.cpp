#include "tests/ui/support/test_window.h"

#include <QTableView>

namespace idemlab::testing {

class CompareTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void twoDatabasesShareOnePlayheadAndMarkTheirFirstDifference() {
        const TestWindow window("concurrent-first-use");
        window.click("compare");
        QCOMPARE(window.text("leftSummary"), "✗ Breaks: One effect, Same reply · 2 charges");
        QCOMPARE(window.text("rightSummary"), "✓ Nothing is broken · 1 charge, answers 409");
        window.choose("rightDesign", "row-lock");
        QCOMPARE(window.text("difference"), "The runs are alike");
        window.choose("rightDatabase", "MariaDB, repeatable read");
        window.click("difference");
        const ui::Player& left = window.find<ui::TimelineView>("leftTimeline").player();
        const ui::Player& right = window.find<ui::TimelineView>("rightTimeline").player();
        QCOMPARE(right.currentEvent()->statement->verb, Verb::FindForUpdate);
        window.press(Qt::Key_Down);
        QCOMPARE(left.playhead(), 5U);
        QCOMPARE(right.playhead(), 5U);
        window.press(Qt::Key_Escape);
        QCOMPARE(window.text("design"), "row-lock");
    }

    void runsOfUnequalLengthKeepTheirRowsLevel() {
        const TestWindow window("concurrent-first-use");
        window->resize(1280, 720);
        window.click("compare");
        window.choose("leftDatabase", "MariaDB, repeatable read");
        const auto& left = window.find<ui::TimelineView>("leftTimeline");
        const auto& right = window.find<ui::TimelineView>("rightTimeline");
        QVERIFY(left.timeline().rowCount() > right.timeline().rowCount());
        QVERIFY(left.viewport()->rect().contains(left.rowRect(left.timeline().rowCount() - 1).center()));
        QCOMPARE(left.rowRect(15).top(), right.rowRect(15).top());
    }

    void aCellOfTheMatrixOpensItsRun() {
        const TestWindow window("dropped-response");
        window.press(Qt::Key_K, Qt::ControlModifier | Qt::ShiftModifier);
        auto& matrix = window.find<QTableView>("matrix");
        const QModelIndex cell = matrix.model()->index(5, 4);
        QCOMPARE(cell.data().toString(), "1 charge, answers 409\n✗ Breaks: Progress");
        QTest::mouseClick(matrix.viewport(), Qt::LeftButton, {}, matrix.visualRect(cell).center());
        QCOMPARE(window.text("design"), "claim-first");
        QVERIFY(window.text("properties").contains("✗ Progress"));
    }
};

IDEMLAB_SUITE(CompareTest);

} // namespace idemlab::testing

#include "compare_test.moc"
