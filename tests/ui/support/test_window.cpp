#include "tests/ui/support/test_window.h"

#include "ui/editor/code_editor.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QListView>
#include <QSettings>
#include <QStandardPaths>
#include <QTableView>

namespace idemlab::testing {
namespace {

QWidget* focused(QWidget& window) {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        return popup;
    }
    QApplication::processEvents();
    // With no window manager, nobody gives a dialog the focus, or hands it back when a popup closes.
    if (QWidget* dialog = QApplication::activeModalWidget(); dialog != nullptr && !dialog->isActiveWindow()) {
        dialog->activateWindow();
        QApplication::processEvents();
    } else if (QApplication::focusWidget() == nullptr) {
        window.activateWindow();
        QApplication::processEvents();
    }
    return QApplication::focusWidget();
}

QString tableText(const QAbstractItemModel& model) {
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column) {
            cells << model.index(row, column).data().toString();
        }
        rows << cells.join(" | ");
    }
    return rows.join('\n');
}

} // namespace

UiSandbox::UiSandbox() {
    QStandardPaths::setTestModeEnabled(true);
    QApplication::setOrganizationName("idemlab-tests");
    QApplication::setApplicationName(QString::number(QApplication::applicationPid()));
    ui::applyTheme(ui::Scheme::Light);
}

UiSandbox::~UiSandbox() {
    forgetEverything();
    QFile::remove(QSettings().fileName());
}

void UiSandbox::forgetEverything() {
    QSettings().clear();
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively();
}

TestWindow::TestWindow(const QString& argument, Memory memory) {
    if (memory == Memory::Fresh) {
        UiSandbox::forgetEverything();
    }
    window_ = ui::makeWindow();
    window_->resize(1440, 900);
    window_->start(argument);
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get())) {
        throw std::runtime_error("the window never became active");
    }
}

QWidget* TestWindow::search(const QString& name) const {
    QApplication::processEvents();
    const auto named = window_->findChildren<QWidget*>(name);
    const auto visible = std::ranges::find_if(named, &QWidget::isVisible);
    return visible == named.end() ? nullptr : *visible;
}

bool TestWindow::shows(const QString& name) const {
    return search(name) != nullptr;
}

QWidget& TestWindow::findVisible(const QString& name) const {
    if (QWidget* widget = search(name)) {
        return *widget;
    }
    qWarning("no visible widget is named %s", qPrintable(name));
    throw std::runtime_error(name.toStdString());
}

void TestWindow::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(focused(*window_), key, modifiers);
}

void TestWindow::type(const QString& text) const {
    for (const QChar character : text) {
        QTest::keyClick(focused(*window_), character.toLatin1());
    }
}

void TestWindow::click(const QString& name) const {
    QTest::mouseClick(&find(name), Qt::LeftButton);
}

void TestWindow::clickStep(std::size_t step, Qt::MouseButton button) const {
    auto& view = find<ui::TimelineView>("timeline");
    const QPoint point = view.rowRect(step).center();
    QTest::mouseClick(view.viewport(), button, {}, point);
    if (button == Qt::RightButton) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, view.viewport()->mapToGlobal(point));
        QApplication::sendEvent(view.viewport(), &event);
    }
}

void TestWindow::dragStep(std::size_t from, std::size_t to) const {
    auto& view = find<ui::TimelineView>("timeline");
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, view.rowRect(from).center());
    QTest::mouseMove(view.viewport(), view.rowRect(to).center());
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, view.rowRect(to).center());
}

void TestWindow::choose(const QString& list, const QString& item) const {
    auto& box = find<QComboBox>(list);
    QTest::mouseClick(&box, Qt::LeftButton, {}, QPoint(box.width() - 8, box.height() / 2));
    QAbstractItemView& view = *box.view();
    const QPoint point = view.visualRect(box.model()->index(box.findText(item), 0)).center();
    // A list ignores a release that follows its opening at once, unless the pointer has moved.
    QMouseEvent move(QEvent::MouseMove, point, view.viewport()->mapToGlobal(point), {}, {}, {});
    QApplication::sendEvent(view.viewport(), &move);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, point);
    QApplication::processEvents();
}

QString TestWindow::text(const QString& name) const {
    const QWidget& widget = find(name);
    if (const auto* table = qobject_cast<const QTableView*>(&widget)) {
        return tableText(*table->model());
    }
    if (const auto* editor = qobject_cast<const ui::CodeEditor*>(&widget)) {
        return editor->code();
    }
    for (const char* property : {"currentText", "plainText"}) {
        if (const QVariant value = widget.property(property); value.isValid()) {
            return value.toString();
        }
    }
    return widget.property("text").toString();
}

} // namespace idemlab::testing
