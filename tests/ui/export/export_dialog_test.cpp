#include "core/export/formats/formats.h"
#include "tests/ui/support/test_window.h"
#include "ui/export/export_dialog.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSpinBox>

namespace idemlab::testing {

class ExportDialogTest : public QObject {
    Q_OBJECT

    static ui::ExportDialog* openDialog(const TestWindow& window, ExportFormat format) {
        window->activateWindow();
        if (!QTest::qWaitForWindowActive(&*window)) {
            return nullptr;
        }
        window.press(Qt::Key_E, Qt::ControlModifier);
        auto* const dialog = qobject_cast<ui::ExportDialog*>(QApplication::activeModalWidget());
        if (dialog != nullptr && QTest::qWaitForWindowActive(dialog)) {
            auto* const list = dialog->findChild<QListWidget*>();
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                              list->visualItemRect(list->item(static_cast<int>(format))).center());
        }
        return dialog;
    }

    static void click(const QDialog* dialog, const char* button) {
        QTest::mouseClick(dialog->findChild<QPushButton*>(button), Qt::LeftButton);
    }

    static void saveAs(const QDialog* dialog, const QString& file) {
        click(dialog, "save");
        auto* const chooser = dialog->findChild<QFileDialog*>();
        QVERIFY(QTest::qWaitForWindowActive(chooser));
        auto* const name = chooser->findChild<QLineEdit*>("fileNameEdit");
        name->setText(file);
        QTest::mouseClick(chooser->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save),
                          Qt::LeftButton);
    }

private Q_SLOTS:
    void everyFormatIsSavedUnderItsExtension() {
        const std::array<std::string_view, 10> starts{
            "{\"format\"",     "<!doctype html>", "<svg",           "\x89PNG",           "%PDF",
            "sequenceDiagram", "@startuml",       "# Two requests", "\xEF\xBB\xBFstep,", "{\"log\""};
        const QTemporaryDir folder;
        const TestWindow window("concurrent-first-use");
        for (const ExportFormat format : allOf<ExportFormat>()) {
            const ui::ExportDialog* const dialog = openDialog(window, format);
            QVERIFY(dialog);
            saveAs(dialog, folder.filePath("race"));
            QTRY_VERIFY2(!QApplication::activeModalWidget(), nameOf(format).data());
            const auto bytes = readBytes(
                pathFromText(folder.filePath("race.").toStdString().append(factsOf(format).extension)),
                maxTextFileBytes);
            VERIFY_OK(bytes);
            QVERIFY2(bytes->starts_with(starts[static_cast<std::size_t>(format)]), nameOf(format).data());
        }
        const TestWindow reopened(folder.filePath("race.json"));
        QVERIFY(reopened.player().trace().events == window.player().trace().events);
    }

    void copiedWorksheetHoldsOnlyTheChosenSteps() {
        const TestWindow window("concurrent-first-use");
        const ui::ExportDialog* const dialog = openDialog(window, ExportFormat::Mermaid);
        QVERIFY(dialog);
        auto* const last = dialog->findChild<QSpinBox*>("lastStep");
        last->selectAll();
        QTest::keyClicks(last, "13");
        QTest::mouseClick(dialog->findChild<QWidget*>("hideOutcome"), Qt::LeftButton, {}, QPoint(8, 8));
        click(dialog, "copy");
        const QString copied = QApplication::clipboard()->text();
        QVERIFY2(copied.contains("13 · ?") && !copied.contains("14 · ") && !copied.contains("Broken"),
                 qPrintable(copied));
    }

    void pictureIsCopiedAsAnImage() {
        const TestWindow window("key-reuse");
        click(openDialog(window, ExportFormat::Png), "copy");
        QCOMPARE(QApplication::clipboard()->image().width(), 1800);
    }

    void failedSaveKeepsTheDialogOpenAndSaysWhy() {
        const QTemporaryDir folder;
        const TestWindow window("key-reuse");
        const ui::ExportDialog* const dialog = openDialog(window, ExportFormat::Csv);
        click(dialog, "save");
        Q_EMIT dialog->findChild<QFileDialog*>()->fileSelected(folder.filePath("gone/run.csv"));
        QVERIFY(dialog->isVisible());
        QVERIFY(dialog->findChild<QLabel*>("status")->text().contains("run.csv"));
    }

    void saveIsTheDefaultAgainAfterTabPassesCopy() {
        const TestWindow window("key-reuse");
        const ui::ExportDialog* const dialog = openDialog(window, ExportFormat::Csv);
        do {
            window.press(Qt::Key_Tab);
        } while (qobject_cast<QListWidget*>(QApplication::focusWidget()) == nullptr);
        QVERIFY(dialog->findChild<QPushButton*>("save")->isDefault());
    }

    void exportFollowsTheSavesInTheFileMenu() {
        const TestWindow window("key-reuse");
        const QList<QAction*> items = window->menu(ui::MainWindow::Menu::File).actions();
        QCOMPARE(items.at(items.indexOf(window->findChild<QAction*>("export")) - 1)->objectName(),
                 "saveDesign");
    }

    void openPredictionCannotBeExported() {
        const TestWindow window("key-reuse");
        window.player().setOutcomeHidden(true);
        QVERIFY(!openDialog(window, ExportFormat::Svg));
    }
};

IDEMLAB_SUITE(ExportDialogTest);

} // namespace idemlab::testing

#include "export_dialog_test.moc"
