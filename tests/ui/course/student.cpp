#include "tests/ui/course/student.h"

#include <QListWidget>
#include <QMenu>

namespace idemlab::testing {
namespace {

void clickClient(const QString& name) {
    auto& list = *QApplication::activeModalWidget()->findChild<QListWidget*>();
    const QListWidgetItem* item = list.findItems(name, Qt::MatchExactly).at(0);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
}

void clickItem(QMenu& menu, const QString& firstWords) {
    menu.popup({});
    QStringList others;
    for (QAction* item : menu.actions()) {
        if (item->text().startsWith(firstWords)) {
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(item).center());
            return;
        }
        others << item->text();
    }
    qWarning("the menu has only: %s", qPrintable(others.join("; ")));
    throw std::runtime_error(firstWords.toStdString());
}

} // namespace

void Student::perform(const QString& gestures) const {
    for (const QString& gesture : gestures.split(';', Qt::SkipEmptyParts)) {
        const QString verb = gesture.trimmed().section(' ', 0, 0);
        const QString object = gesture.trimmed().section(' ', 1);
        const QString name = object.section('=', 0, 0);
        const QString value = object.section('=', 1);
        QApplication::processEvents();
        if (verb == "click") {
            click(object);
        } else if (verb == "key") {
            press(QKeySequence(object)[0].key());
        } else if (verb == "step") {
            clickStep(object.toUInt() - 1);
        } else if (verb == "drag") {
            dragStep(object.section(' ', 0, 0).toUInt() - 1, object.section(' ', 1).toUInt() - 1);
        } else if (verb == "choose") {
            choose(name, value);
        } else if (verb == "type") {
            retype(name, value);
        } else if (verb == "start") {
            clickItem(*find<QPushButton>("newRun").menu(), object);
        } else if (verb == "client") {
            clickClient(object);
        } else if (verb == "ok") {
            QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Return);
            (*this)->activateWindow();
        } else {
            throw std::runtime_error(gesture.toStdString());
        }
    }
}

} // namespace idemlab::testing
