#include "tests/ui/support/test_window.h"

#include <QSpinBox>

namespace idemlab::testing {
namespace {

constexpr int searchTimeoutMs = 20'000;

void setBounds(const TestWindow& window, const std::map<QString, int>& counts) {
    window.click("bounds");
    window.press(Qt::Key_Tab);
    for (const auto& [name, count] : counts) {
        window.find<QSpinBox>(name).selectAll();
        QTest::keyClicks(&window.find(name), QString::number(count));
    }
    QTest::keyClick(&window.find("attempts"), Qt::Key_Return);
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void findAFailureLoadsARunThatBreaksAndUndoLeadsBack() {
        const TestWindow window;
        window.click("new");
        window.choose("design", "check-then-act");
        window.click("find");
        QTRY_VERIFY_WITH_TIMEOUT(window.text("properties").contains("✗"), searchTimeoutMs);
        QCOMPARE(window.text("design"), "check-then-act");
        QVERIFY(!window.player().currentEvent()->violations.empty());
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(window->document().scenario().stage.empty());
    }

    void theVerdictFollowsEachEdit() {
        const TestWindow window("dropped-response");
        QTRY_VERIFY_WITH_TIMEOUT(window.text("verdict").startsWith("✗"), searchTimeoutMs);
        window->document().setDesignText(loadDesign("reference").value()->source);
        QCOMPARE(window.text("verdict"), "Searching…");
        QTRY_VERIFY_WITH_TIMEOUT(window.text("verdict").startsWith("✓"), searchTimeoutMs);
        QVERIFY(window.text("verdictDetail").contains("2 attempts"));
        window->document().setDesignText("<?php oops(");
        QVERIFY(window.text("verdict").startsWith("No verdict"));
        QVERIFY(!window.find("find").isEnabled());
    }

    void claimFirstHoldsOnlyWhileNothingCutsAWorkerOff() {
        const TestWindow window("crash-after-charge");
        QTRY_VERIFY_WITH_TIMEOUT(window.text("verdict").contains("Progress"), searchTimeoutMs);
        setBounds(window, {{"crashes", 0}, {"drops", 0}});
        QTRY_VERIFY_WITH_TIMEOUT(window.text("verdict").startsWith("✓"), searchTimeoutMs);
    }

    void aLongSearchShowsProgressAndCanBeCancelled() {
        const TestWindow window("concurrent-first-use");
        window.choose("design", "reference");
        setBounds(window,
                  {{"clientCount", 12}, {"attempts", 40}, {"drops", 40}, {"crashes", 40}, {"jumps", 20}});
        window.click("find");
        QTRY_VERIFY_WITH_TIMEOUT(!window.text("verdictDetail").startsWith("0 "), searchTimeoutMs);
        window.press(Qt::Key_Home);
        QCOMPARE(window.player().playhead(), 0U);
        window.click("cancelSearch");
        QCOMPARE(window.text("verdict"), "Cancelled");
    }

    void theChartSaysHowOrderingsDivideAndHowItKnows() {
        const TestWindow window("concurrent-first-use");
        window.choose("design", "no-key");
        setBounds(window, {{"attempts", 1}, {"crashes", 0}, {"drops", 0}, {"jumps", 0}});
        auto* chart = window->findChild<QWidget*>("orderings");
        window->panelColumn().showTab(window->findChild<QWidget*>("orderingsPage"));
        // Two attempts of five steps each interleave in 10! / (5! 5!) ways.
        QTRY_COMPARE_WITH_TIMEOUT(chart->accessibleDescription(),
                                  "Counted: all 252 orderings\n2 charges ✗: 100%", searchTimeoutMs);
    }

    void anOpenPredictionHidesTheVerdictAndEveryWayToIt() {
        const TestWindow window("dropped-response");
        window.player().setOutcomeHidden(true);
        QCOMPARE(window.text("verdict"), "Hidden for now");
        for (const char* name : {"find", "compare", "present"}) {
            QVERIFY2(!window.find(name).isEnabled(), name);
        }
    }
};

IDEMLAB_SUITE(SearchTest);

} // namespace idemlab::testing

#include "search_test.moc"
