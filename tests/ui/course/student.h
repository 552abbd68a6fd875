#pragma once

#include "core/course/lesson/blocks.h"
#include "tests/ui/support/test_window.h"

#include <QAction>
#include <QDialog>
#include <QLineEdit>
#include <QPointer>
#include <QStandardPaths>
#include <QTimer>

namespace idemlab::testing {

/// The window, with the steps that a student takes again and again.
class Student : public TestWindow {
public:
    using TestWindow::TestWindow;

    [[nodiscard]] static QString sampleLesson() {
        return QString::fromStdString(pathText(sourcePath("tests/fixtures/lesson-1/lesson.toml")));
    }

    [[nodiscard]] static QString workbookFile() {
        return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/workbook.sqlite";
    }

    [[nodiscard]] bool isTicked() const { return text("goal").startsWith("✓"); }
    [[nodiscard]] QString said(const QString& name) const { return shows(name) ? text(name) : QString(); }
    [[nodiscard]] QAction& action(const QString& name) const { return *(*this)->findChild<QAction*>(name); }

    /// Gestures with semicolons between: "click NAME", "key K", "step N", "drag N M", "choose LIST=ITEM",
    /// "type FIELD=TEXT", "start FIRST WORDS OF A RUN", and in the clients' form "client NAME" and "ok".
    void perform(const QString& gestures) const;

    void retype(const QString& name, const QString& value) const {
        QWidget& field = find(name);
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, value);
    }

    /// Takes out the blocks in use, and puts these in.
    void build(const course::BlockSet& set, const course::BlockChoice& choice) const {
        for (const course::Block& block : set.blocks) {
            const QString name = QString::fromStdString(block.name);
            if (shows("remove:" + name)) {
                click("remove:" + name);
            } else if (set.slotOf(block).pick == course::Pick::Any &&
                       find<QPushButton>("block:" + name).isChecked()) {
                click("block:" + name);
            }
        }
        for (const std::string& name : choice) {
            if (const QString row = "block:" + QString::fromStdString(name); shows(row)) {
                click(row);
            }
        }
    }

    /// Types into the dialog that the action opens, and confirms it. Gives the problem that it then shows, if
    /// any.
    QString fillDialog(const QString& actionName, const std::map<QString, QString>& fields) const {
        QString problem;
        QTimer::singleShot(0, [&] {
            const QPointer dialog = static_cast<QDialog*>(QApplication::activeModalWidget());
            for (const auto& [name, value] : fields) {
                retype(name, value);
            }
            QTest::keyClick(dialog, Qt::Key_Return);
            std::ignore = QTest::qWaitFor([&] { return !dialog->isVisible() || shows("problem"); }, 60'000);
            problem = said("problem");
            if (dialog->isVisible()) {
                dialog->reject();
            }
        });
        action(actionName).trigger();
        (*this)->activateWindow();
        return problem;
    }
};

} // namespace idemlab::testing
