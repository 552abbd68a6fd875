#include "core/export/json/json_trace.h"
#include "tests/ui/support/test_window.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>

namespace idemlab::testing {
namespace {

Path pathOf(const QString& file) {
    return pathFromText(file.toStdString());
}

/// Runs `use` on the modal dialog that the next action opens.
template <typename Dialog, typename Use>
void onNextDialog(Use use) {
    QTimer::singleShot(10, [use] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            use(*dialog);
        } else {
            onNextDialog<Dialog>(use);
        }
    });
}

void dropFile(const TestWindow& window, const QString& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter({700, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({700, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&*window, &enter);
    QApplication::sendEvent(&*window, &drop);
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString fileWith(const QString& name, const std::string& text) {
        QTest::qVerify(writeFile(pathOf(folder_.filePath(name)), text).has_value(), "written", "", __FILE__,
                       __LINE__);
        return folder_.filePath(name);
    }

private Q_SLOTS:
    void aSavedScenarioReopensToTheSameRunAndDesign() {
        const TestWindow first("dropped-response");
        const QString file = folder_.filePath("café run.toml");
        first.press(Qt::Key_R);
        first->document().setDesignText(first->document().designText() + "// mine\n");
        onNextDialog<QFileDialog>([&](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText(file);
            static_cast<QDialog&>(dialog).accept();
        });
        first.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!first->isWindowModified());

        const TestWindow second({}, TestWindow::Memory::Kept);
        auto* recent = second->findChild<QMenu*>("recentMenu");
        recent->popup({});
        QTest::mouseClick(recent, Qt::LeftButton, {},
                          recent->actionGeometry(recent->actions().front()).center());
        QCOMPARE(second.player().trace(), first.player().trace());
        QVERIFY(second.text("editor").endsWith("// mine\n"));
    }

    void unsavedWorkComesBackAfterACrashEvenWithAnError() {
        {
            const TestWindow window("key-reuse");
            window.press(Qt::Key_D);
            window->document().setDesignText("<?php half a thought");
            QTest::qWait(600);
        } // gone without being closed
        const TestWindow window({}, TestWindow::Memory::Kept);
        QCOMPARE(window.text("editor"), "<?php half a thought");
        QVERIFY(std::holds_alternative<stage::Drop>(window->document().scenario().stage.back()));
        QVERIFY(window->isWindowModified());
    }

    void openingSomethingElseLeavesADraft() {
        const TestWindow window("key-reuse");
        window.press(Qt::Key_R);
        const Scenario edited = window->document().scenario();
        window.press(Qt::Key_N, Qt::ControlModifier);
        auto* recent = window->findChild<QMenu*>("recentMenu");
        recent->popup({});
        QTest::mouseClick(recent, Qt::LeftButton, {},
                          recent->actionGeometry(recent->actions().back()).center());
        QCOMPARE(window->document().scenario(), edited);
    }

    void aBrokenScenarioNamesItsLineAndKeepsTheRun() {
        const TestWindow window("key-reuse");
        const Trace before = window.player().trace();
        dropFile(window, fileWith("broken.toml", "format = 1\n\ndatabse = \"sqlite\"\n"));
        QVERIFY(window.text("banner").contains("broken.toml:3"));
        QVERIFY(window.text("banner").contains("database"));
        QCOMPARE(window.player().trace(), before);
    }

    void aDroppedDesignKeepsTheStagingAndFollowsItsFile() {
        const TestWindow window("concurrent-first-use");
        dropFile(window, fileWith("mine.php", loadDesign("reference").value()->source));
        QCOMPARE(window.text("design"), "mine.php");
        QCOMPARE(window.text("performed"), "1");
        fileWith("mine.php", loadDesign("no-key").value()->source);
        QTRY_COMPARE(window.text("performed"), "2");
    }

    void savingNeverTouchesTheDesignsFileAndTakesTheDesignAlong() {
        const std::string source = loadDesign("claim-first").value()->source;
        const TestWindow window(fileWith("theirs.php", source));
        const QTemporaryDir elsewhere;
        QVERIFY(window->files().saveAs(pathOf(elsewhere.filePath("far.toml"))));
        QCOMPARE(loadScenario(elsewhere.filePath("far.toml").toStdString())->scenario.designSource, source);
        window->document().setDesignText(source + "// more\n");
        QVERIFY(window->files().saveAs(pathOf(folder_.filePath("near.toml"))));
        QCOMPARE(readTextFile(pathOf(folder_.filePath("theirs.php"))).value(), source);
    }

    void savingAsksBeforeItReplacesSomeoneElsesChange() {
        const std::string text = writeScenario(blankScenario());
        const TestWindow window(fileWith("shared.toml", text));
        window.press(Qt::Key_R);
        fileWith("shared.toml", text + "\n");
        onNextDialog<QMessageBox>(
            [](QMessageBox& box) { QTest::mouseClick(box.button(QMessageBox::Cancel), Qt::LeftButton); });
        window.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readTextFile(pathOf(folder_.filePath("shared.toml"))).value(), text + "\n");
    }

    void aJsonTraceOpensToTheSameRun() {
        const TestWindow window("crash-after-charge");
        const Trace trace = window.player().trace();
        const QString file = fileWith(
            "run.json", writeJsonTrace(trace, window->document().scenario(), *window->document().design()));
        window.press(Qt::Key_N, Qt::ControlModifier);
        dropFile(window, file);
        QCOMPARE(window.player().trace().events, trace.events);
    }

    void aLiveTraceOpensReadOnly() {
        Trace trace = TestWindow("key-reuse").player().trace();
        trace.events.resize(4);
        trace.live = true;
        const TestWindow window(fileWith("live.json", writeJsonTrace(trace)));
        QCOMPARE(window.text("banner").section(',', 0, 0), "This trace is from the live server");
        window.press(Qt::Key_R);
        QCOMPARE(window.player().trace().events.size(), trace.events.size());
        QVERIFY(!window.find("race").isEnabled());
    }
};

IDEMLAB_SUITE(FilesTest);

} // namespace idemlab::testing

#include "files_test.moc"
