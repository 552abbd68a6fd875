#include "core/export/json/json_trace.h"
#include "tests/support/server/server_process.h"
#include "tests/ui/support/test_window.h"
#include "ui/live/live_card.h"

#include <QClipboard>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSpinBox>

namespace idemlab::testing {

class LiveTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 30'000;
    std::optional<TestWindow> window_;

    [[nodiscard]] ui::LiveSession& session() const {
        return (*window_)->findChild<ui::LiveCard*>()->session();
    }
    [[nodiscard]] ApiClient client() const { return {QUrl(ui::qt(session().url())).port()}; }

    void startOnPort(int port, const QString& design) const {
        window_->press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        window_->choose("liveDesign", design);
        window_->find<QSpinBox>("livePort").setValue(port);
        window_->click("liveStart");
    }

    void start(const QString& design) const {
        startOnPort(0, design);
        QTRY_VERIFY_WITH_TIMEOUT(window_->shows("liveSend"), patienceMs);
    }

    void chooseFromMenu(const QString& button, int item) const {
        QWidget& opener = window_->find(button);
        QTimer::singleShot(0, [item] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QTest::mouseClick(menu, Qt::LeftButton, {},
                              menu->actionGeometry(menu->actions().at(item)).center());
        });
        QTest::mouseClick(&opener, Qt::LeftButton);
    }

    void verifyShows(const QString& name, const QString& text) const {
        QTRY_VERIFY2_WITH_TIMEOUT(window_->shows(name) && window_->text(name).contains(text),
                                  qPrintable(name + " does not say " + text), patienceMs);
    }

    /// The dialog is a window of its own.
    template <typename Widget = QWidget>
    [[nodiscard]] Widget* inDialog(const char* name) const {
        return (*window_)->findChild<Widget*>(name);
    }

private Q_SLOTS:
    void initTestCase() {
        const QString programs = QFileInfo(programPath("idemlab")).path();
        qputenv("PATH", (programs + QDir::listSeparator()).toLocal8Bit() + qgetenv("PATH"));
    }

    void init() { window_.emplace("dropped-response"); }
    void cleanup() { window_.reset(); }

    void aDroppedReplyAndItsRetryShowWithOneRecordAndOneCharge() {
        start("reference");
        window_->click("live-drop-reply");
        verifyShows("liveArmed", "Armed: drop-reply");
        window_->click("liveSend");
        verifyShows("clients", "unknown");
        window_->click("liveSend");
        verifyShows("clients", "replay");
        verifyShows("liveLedger", "1 charge.");
        QCOMPARE(window_->text("performed"), "1");
        QCOMPARE(window_->player().snapshot().rows.size(), 1U);
        QCOMPARE(std::ranges::count(window_->player().trace().events, EventKind::Drop, &Event::kind), 1);
        VERIFY_OK(readJsonTrace(writeJsonTrace(window_->player().trace()), "live.json"));
    }

    void theEditorsDesignIsServedAndTheCopiedCommandReachesIt() {
        start("As in the editor");
        window_->find<QLineEdit>("liveKey").setText("it's $HOME `x`");
        window_->click("liveCopyCurl");
        const QString command = QApplication::clipboard()->text() + " -s -o /dev/null";
        QCOMPARE(QProcess::execute("sh", {"-c", command + " && " + command}), 0);
        verifyShows("performed", "2");
        verifyShows("liveDuplicate", "is a second charge for c1");
        QCOMPARE(window_->player().trace().events.front().request->key, "it's $HOME `x`");
    }

    void fromTheWelcomeItStartsAtOnceAndReturnSendsACharge() {
        window_.emplace();
        QSettings().setValue("livePort", 0);
        window_.emplace(QString(), TestWindow::Memory::Kept);
        window_->click("live");
        verifyShows("liveState", "Listening");
        window_->press(Qt::Key_Return);
        verifyShows("clients", "done, 200 ch_…");
        QCOMPARE(window_->player().trace().design, "reference");
        window_->player().setSeenBy("c1");
        QVERIFY(!window_->shows("liveLedger"));
    }

    void aHeldRequestWaitsForRelease() {
        start("reference");
        chooseFromMenu("live-hold", 1);
        window_->click("liveSend");
        verifyShows("liveArmed", "Held: c1.1 at before-effect");
        window_->click("liveSend");
        verifyShows("clients", "409");
        QCOMPARE(client().charges(), 0);
        window_->click("liveRelease");
        verifyShows("performed", "1");
    }

    void theClockEndsTheLeaseOfACrashedWorker() {
        start("reference");
        chooseFromMenu("live-crash", 2);
        window_->click("liveSend");
        verifyShows("performed", "1");
        chooseFromMenu("liveClock", 0);
        window_->click("liveSend");
        verifyShows("clients", "done");
        QCOMPARE(client().charges(), 1);
    }

    void aKeyThatHasExpiredMayChargeAgain() {
        start("reference");
        client().charge("k");
        client().advanceClock(25 * 3600);
        client().charge("k");
        verifyShows("performed", "2");
        QVERIFY(!window_->shows("liveDuplicate"));
    }

    void stopEndsTheServerAndCloseBringsTheScenarioBack() {
        const Trace scenario = window_->player().trace();
        start("reference");
        const ApiClient stopped = client();
        window_->click("liveSend");
        verifyShows("performed", "1");
        window_->click("liveStop");
        QCOMPARE(stopped.charge("k").status, 0);
        QVERIFY(window_->player().trace().live);
        window_->click("liveLeave");
        QVERIFY(window_->player().trace() == scenario);

        start("As in the editor");
        QCOMPARE(window_->player().trace().design, "no-key");
        (*window_)->files().open("key-reuse");
        QCOMPARE(session().phase(), ui::LiveSession::Phase::Stopped);
        QVERIFY(!window_->shows("liveState"));
    }

    void aPortThatIsTakenIsExplained() {
        const ServerProcess other;
        startOnPort(other.port, "reference");
        verifyShows("banner", "cannot listen on port");
        QVERIFY(window_->find("liveStart").isEnabled());
    }

    void theHistoryStaysBoundedAndValid() {
        const Table table{"t", {{"n", ColumnType::Int}}};
        ui::LiveHistory history({.live = true, .schema = {{table}}});
        std::size_t last = 0;
        for (const std::size_t batch : {1000, 1400, 700, 700, 5000, 10}) {
            std::vector<Event> events;
            for (; events.size() < batch; ++last) {
                const auto id = static_cast<std::int64_t>(last);
                events.push_back({.count = id,
                                  .causes = std::vector(last > 0 ? 1 : 0, last - 1),
                                  .rows = {{0, id, Row{id}}}});
            }
            history.append(std::move(events), last, 0);
            const Trace& trace = *history.trace();
            QCOMPARE(history.lastStep(), last);
            QCOMPARE(trace.events.back().causes, std::vector{trace.events.size() - 2});
            QVERIFY(trace.events.front().causes.empty());
            QVERIFY(trace.events.size() <= ui::maxLiveSteps &&
                    trace.initialRows.size() <= ui::maxEarlierLiveRows);
        }
    }

    void whatIsLeftOfAForgottenRequestIsNotCounted() {
        ui::LiveHistory history({.live = true});
        Playback playback(*history.trace());
        const auto send = [](const char* client) {
            return Event{.kind = EventKind::Send,
                         .client = client,
                         .request = RequestSummary{.operation = Operation::Charge}};
        };
        history.append({{.kind = EventKind::Arrive,
                         .client = "c1",
                         .effects = {{"c1", {.operation = Operation::Charge}}}},
                        {.kind = EventKind::Arrive, .client = "c1", .belief = Belief::Done},
                        send("c2"),
                        send("c3")},
                       50, 0);
        const Snapshot& end = playback.seek(4);
        QCOMPARE(end.intended.at(Operation::Charge).count, 2);
        QVERIFY(end.performed.empty());
    }

    void underLoadTheLedgerIsExactAndTheTimelineIsASample() {
        start("reference");
        const ApiClient server = client();
        server.arm(R"({"fault":"drop-reply","times":600})");
        for (int batch = 0; batch < 30; ++batch) {
            std::vector<live::HttpCall> calls;
            while (calls.size() < 30) {
                calls.push_back(server.chargeRequest(std::to_string(batch * 30 + calls.size())));
            }
            std::ignore = sendTogether(calls);
            QCoreApplication::processEvents();
        }
        verifyShows("liveLedger",
                    "900 charges. Under this load the timeline and the panels show only a recent sample");
        QVERIFY(window_->player().atEnd() && window_->player().trace().events.size() <= ui::maxLiveSteps);
        const Snapshot& sample = window_->player().snapshot();
        QVERIFY(sample.performed.at(Operation::Charge).count <= sample.intended.at(Operation::Charge).count);
    }

    void theVerifyPanelNamesTheLiveDesignsFlawAndThenADeadServer() {
        start("row-lock-unique");
        (*window_)->findChild<QAction*>("verify")->trigger();
        QTest::mouseClick(inDialog("verifyLive"), Qt::LeftButton);
        verifyShows("verifySummary", "6 passed, 2 failed");
        QVERIFY(window_->text("verifyChecks").contains("✗ failed | A changed payload is refused"));
        QVERIFY(window_->text("verifyDetail").contains("5001"));
        QTest::mouseClick(inDialog("verifyCopy"), Qt::LeftButton);
        QVERIFY(QApplication::clipboard()->text().contains("FAILED      A key belongs to one account"));

        session().stop();
        inDialog<QLineEdit>("verifyLedger")->clear();
        QTest::keyClick(inDialog("verifyUrl"), Qt::Key_Return);
        verifyShows("verifySummary", "Cannot connect");
        QVERIFY(!window_->text("verifyChecks").contains("passed"));

        inDialog<QLineEdit>("verifyUrl")
            ->setText(inDialog<QLineEdit>("verifyUrl")->text().replace("127.0.0.1", "127.1"));
        QTest::keyClick(inDialog("verifyUrl"), Qt::Key_Return);
        verifyShows("verifySummary", "allow it with “Allow another host”");
    }
};

IDEMLAB_SUITE(LiveTest);

} // namespace idemlab::testing

#include "live_test.moc"
