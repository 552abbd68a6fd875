#include "tests/ui/support/test_window.h"

#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace idemlab::testing {

class PhpExportTest : public QObject {
    Q_OBJECT

    static void exportTo(const TestWindow& window, const QString& folder) {
        QMenu& menu = window->menu(ui::MainWindow::Menu::File);
        menu.popup({});
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(window->findChild<QAction*>("exportPhp")).center());
        auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        QVERIFY(chooser);
        chooser->findChild<QLineEdit*>("fileNameEdit")->setText(folder);
        static_cast<QDialog*>(chooser)->accept();
    }

    static void answer(QMessageBox::ButtonRole role) {
        auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        QVERIFY(question && question->text().contains("design.php"));
        const auto buttons = question->buttons();
        QTest::mouseClick(
            *std::ranges::find(buttons, role, [&](auto* each) { return question->buttonRole(each); }),
            Qt::LeftButton);
    }

    static QString designIn(const QTemporaryDir& folder) {
        return QString::fromStdString(
            readTextFile(pathFromText(folder.filePath("design.php").toStdString())).value_or(""));
    }

private Q_SLOTS:
    void editedDesignIsExportedAndTheCommandsAreShown() {
        const TestWindow window("dropped-response");
        const QTemporaryDir folder;
        window->document().setDesignText(window->document().designText() + "// mine\n");
        exportTo(window, folder.path());
        QVERIFY(designIn(folder).contains("namespace Idemlab;") && designIn(folder).endsWith("// mine\n"));
        QTest::mouseClick(window->findChildren<QPushButton*>("phpCopy").at(1), Qt::LeftButton);
        QVERIFY(QApplication::clipboard()->text().endsWith(folder.filePath("index.php")));
    }

    void fileIsReplacedOnlyAfterAsking() {
        const TestWindow window("dropped-response");
        const QTemporaryDir folder;
        VERIFY_OK(writeFile(pathFromText(folder.filePath("design.php").toStdString()), "precious"));
        exportTo(window, folder.path());
        answer(QMessageBox::RejectRole);
        QCOMPARE(designIn(folder), "precious");
        exportTo(window, folder.path());
        answer(QMessageBox::DestructiveRole);
        QVERIFY(designIn(folder).contains("function handle("));
    }

    void folderWithOtherFilesGetsTheAppInASubfolder() {
        const TestWindow window("dropped-response");
        const QTemporaryDir folder;
        const Path notes = pathFromText(folder.filePath("README.md").toStdString());
        VERIFY_OK(writeFile(notes, "mine"));
        exportTo(window, folder.path());
        QCOMPARE(readTextFile(notes).value(), "mine");
        QVERIFY(QFile::exists(folder.filePath("idemlab-app/index.php")));
    }

    void designWithAnErrorCannotBeExported() {
        const TestWindow window("dropped-response");
        window->document().setDesignText("<?php function");
        QVERIFY(!window->findChild<QAction*>("exportPhp")->isEnabled());
    }
};

IDEMLAB_SUITE(PhpExportTest);

} // namespace idemlab::testing

#include "php_export_test.moc"
