#include "ui/theme/announcer.h"

#include <QAccessibleWidget>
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

} // namespace

void announce(QWidget& source, const QString& text) {
    if (!text.isEmpty()) {
        QWidget& window = *source.window();
        auto* known = window.findChild<QWidget*>(announcerName, Qt::FindDirectChildrenOnly);
        (known != nullptr ? static_cast<Announcer*>(known) : new Announcer(window))->add(text);
    }
}

} // namespace idemlab::ui
