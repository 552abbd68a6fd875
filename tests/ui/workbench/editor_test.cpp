#include "tests/ui/support/test_window.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/vocabulary.h"

#include <QClipboard>

#include <span>

namespace idemlab::testing {
namespace {

/// Puts the cursor just after that text.
void goTo(const TestWindow& window, const QString& text) {
    window.press(Qt::Key_1, Qt::ControlModifier);
    auto& editor = window.find<ui::CodeEditor>("editor");
    QTextCursor cursor = editor.textCursor();
    cursor.setPosition(static_cast<int>(editor.code().lastIndexOf(text) + text.size()));
    editor.setTextCursor(cursor);
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theRunFollowsAnEditOfACopy() {
        const TestWindow window("dropped-response");
        window.choose("design", "no-key");
        goTo(window, "execute($request");
        window.type(", $request->key");
        QCOMPARE(window.text("performed"), "1");
        QCOMPARE(window.text("design"), "no-key (edited)");
        QVERIFY(window->document().designText().find("execute($request, $request->key)") !=
                std::string::npos);
        window.choose("design", "no-key");
        QCOMPARE(window.text("performed"), "2");
        window.choose("design", "no-key (edited)");
        QCOMPARE(window.text("performed"), "1");
    }

    void aLongRunFollowsWhenTheTypingPauses() {
        const TestWindow window("dropped-response");
        Scenario retries = window->document().scenario();
        retries.design = "no-key";
        retries.stage.assign(300, stage::Send{retries.clients.front().name});
        window->document().change(retries, "Retry");
        QCOMPARE(window.text("performed"), "300");
        goTo(window, "execute($request");
        window.type(", $request->key");
        QTRY_COMPARE(window.text("performed"), "1");

        // Staging edits the run of the design as it now stands.
        window.type(" . token()");
        window.click("retry");
        QCOMPARE(window.text("performed"), "301");
    }

    void aDesignOnOneLineOpens() {
        const TestWindow window("dropped-response");
        Scenario scenario = blankScenario();
        scenario.design = "short.php";
        scenario.designSource = "<?php function handle(Request $r, Provider $p) { return $p->execute($r); }";
        QVERIFY(window->document().open({scenario, {}}));
        QApplication::processEvents();
        QCOMPARE(window.find<ui::CodeEditor>("editor").textCursor().position(), 0);
        QCOMPARE(window.text("performed"), "1");
    }

    void aSyntaxErrorKeepsTheLastGoodRunAndTheText() {
        const TestWindow window("concurrent-first-use");
        const QString original = window.text("editor");
        const Trace before = window.player().trace();
        goTo(window, "$store->commit()");
        window.type(")");
        const auto line = original.first(original.lastIndexOf("$store->commit()")).count('\n') + 1;
        QVERIFY(window.text("designError").contains(QString("row-lock.php:%1:").arg(line)));
        QVERIFY(window.text("editor").contains("$store->commit());"));
        QCOMPARE(window.player().trace(), before);
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.text("editor"), original);
        QVERIFY(!window.shows("designError"));
    }

    void anEndlessLoopEndsItsRequestWithAnError() {
        const TestWindow window("concurrent-first-use");
        goTo(window, "$store->begin();");
        QApplication::clipboard()->setText(" while (true) {}");
        window.press(Qt::Key_V, Qt::ControlModifier);
        window->panelColumn().showTab(window->findChild<QWidget*>("log"));
        QVERIFY(window.text("log").contains("error, line"));
        const auto line = window.text("editor").section("while (true)", 0, 0).count('\n') + 1;
        QVERIFY(window.text("designError").startsWith(QString("! Line %1 fails at step 3: ").arg(line)));
        QCOMPARE(window.text("performed"), "0");
    }

    void lettersTypedInTheEditorStageNothing() {
        const TestWindow window("key-reuse");
        const auto stage = window->document().scenario().stage;
        goTo(window, "<?php");
        window.type(" // rdtkce");
        QCOMPARE(window->document().scenario().stage, stage);
        window.press(Qt::Key_Escape);
        QVERIFY(window->timeline().hasFocus());
    }

    void completionKnowsWhatEachObjectOffers() {
        const TestWindow window("concurrent-first-use");
        goTo(window, "$store->commit();");
        window.type(" $store->rol");
        window.press(Qt::Key_Return);
        QVERIFY(window.text("editor").contains("$store->commit(); $store->rollback()\n"));
        QCOMPARE(ui::completionsFor("$r->acc", "function handle(Request $r)").offers, QStringList{"account"});
    }

    void copiedCodeHasOrdinaryHyphens() {
        const TestWindow window("concurrent-first-use");
        goTo(window, "<?php");
        window.press(Qt::Key_A, Qt::ControlModifier);
        window.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), loadDesign("row-lock").value()->source);
    }

    void theSnippetsAddUpToASafeHandler() {
        const std::vector<ui::Snippet> snippets = ui::snippets();
        QString source = "<?php function schema(): array {" + snippets.front().code +
                         "} function handle(Request $request, Store $store, Provider $provider): Response {";
        for (const ui::Snippet& snippet : std::span(snippets).subspan(1)) {
            source += snippet.code;
        }
        const TestWindow window("concurrent-first-use");
        window->document().setDesignText(source.toStdString() + "}");
        QVERIFY(!window.shows("designError"));
        QCOMPARE(window.text("performed"), "1");
    }
};

IDEMLAB_SUITE(EditorTest);

} // namespace idemlab::testing

#include "editor_test.moc"
