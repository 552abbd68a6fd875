#include "ui/theme/announcer.h"

#include <QAbstractItemView>
#include <QAccessibleWidget>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QTimer>
#include <QWidget>

namespace idemlab::ui {
namespace {

/// Long enough for a new focus to be read first, which would otherwise cut the announcement short.
constexpr int gatheringMs = 300;
constexpr auto announcerName = "announcer";

/// Qt has an event for announcements only from 6.8, so this stands in as a notification that appears.
class Announcer : public QWidget {
public:
    explicit Announcer(QWidget& window) : QWidget(&window) {
        setObjectName(announcerName);
        resize(0, 0);
        hide();
        QAccessible::registerAccessibleInterface(new QAccessibleWidget(this, QAccessible::Notification));
    }

    void add(const QString& text) {
        if (waiting_.isEmpty()) {
            QTimer::singleShot(gatheringMs, this, &Announcer::speak);
        }
        waiting_ << text;
    }

private:
    void speak() {
        waiting_.removeDuplicates();
        setAccessibleName(std::exchange(waiting_, {}).join('\n'));
        // Orca heeds the first. The second is the usual one elsewhere.
        for (const QAccessible::Event type : {QAccessible::ObjectShow, QAccessible::Alert}) {
            QAccessibleEvent event(this, type);
            QAccessible::updateAccessibility(&event);
        }
    }

    QStringList waiting_;
};

void focusCurrentCell(QAbstractItemView& view) {
    const QModelIndex current = view.currentIndex();
    QAccessibleTableInterface* table = QAccessible::queryAccessibleInterface(&view)->tableInterface();
    if (view.hasFocus() && current.isValid() && table != nullptr) {
        if (QAccessibleInterface* cell = table->cellAt(current.row(), current.column())) {
            QAccessibleEvent event(cell, QAccessible::Focus);
            QAccessible::updateAccessibility(&event);
        }
    }
}

class ControlVoice : public QObject {
public:
    explicit ControlVoice(QObject& owner) : QObject(&owner) {
        connect(qApp, &QApplication::focusChanged, this,
                [this](QWidget* /*left*/, QWidget* entered) { follow(entered); });
    }

private:
    void follow(QWidget* focused) {
        disconnect(choosing_);
        if (auto* box = qobject_cast<QComboBox*>(focused); box != nullptr && !box->isEditable()) {
            box->setAccessibleDescription(box->accessibleName().isEmpty()
                                              ? box->currentText()
                                              : box->accessibleName() + ": " + box->currentText());
            choosing_ = connect(box, &QComboBox::textActivated, box,
                                [box](const QString& text) { announce(*box, text); });
        } else if (auto* field = qobject_cast<QLineEdit*>(focused);
                   field != nullptr && field->text().isEmpty()) {
            announce(*field, QAccessible::queryAccessibleInterface(field)->text(QAccessible::Name) + "\n" +
                                 field->placeholderText());
        } else if (auto* view = qobject_cast<QAbstractItemView*>(focused);
                   view != nullptr && QAccessible::isActive()) {
            QTimer::singleShot(0, view, [view] { focusCurrentCell(*view); });
        }
    }

    QMetaObject::Connection choosing_;
};

} // namespace

void speakForControls(QObject& owner) {
    new ControlVoice(owner);
}

void announce(QWidget& source, const QString& text) {
    if (!text.isEmpty()) {
        // From inside a dialog, Orca would read the whole dialog again first.
        QWidget* window = &source;
        while (window->parentWidget() != nullptr) {
            window = window->parentWidget();
        }
        auto* known = window->findChild<QWidget*>(announcerName, Qt::FindDirectChildrenOnly);
        (known != nullptr ? static_cast<Announcer*>(known) : new Announcer(*window))->add(text.trimmed());
    }
}

} // namespace idemlab::ui
