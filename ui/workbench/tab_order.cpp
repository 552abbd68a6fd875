#include "ui/workbench/tab_order.h"

#include <QLayout>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

#include <algorithm>

namespace idemlab::ui {
namespace {

void collectLaidOut(const QLayout& layout, QWidgetList& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget() != nullptr) {
            widgets << item->widget();
        } else if (item->layout() != nullptr) {
            collectLaidOut(*item->layout(), widgets);
        }
    }
}

QWidgetList childrenInOrder(const QWidget& parent) {
    QWidgetList ordered;
    if (const auto* splitter = qobject_cast<const QSplitter*>(&parent)) {
        for (int index = 0; index < splitter->count(); ++index) {
            ordered << splitter->widget(index);
        }
    } else if (const auto* tabs = qobject_cast<const QTabWidget*>(&parent)) {
        ordered << tabs->tabBar();
    } else if (parent.layout() != nullptr) {
        collectLaidOut(*parent.layout(), ordered);
    }
    for (QWidget* child : parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!ordered.contains(child)) {
            ordered << child;
        }
    }
    return ordered;
}

/// The widget with the focus counts too, even if only a click can reach it.
void collectStops(const QWidget& parent, QWidgetList& stops) {
    for (QWidget* child : childrenInOrder(parent)) {
        if (child->isHidden() || child->isWindow() || !child->isEnabled()) {
            continue;
        }
        if (child->focusProxy() == nullptr &&
            ((child->focusPolicy() & Qt::TabFocus) != 0 || child->hasFocus())) {
            stops << child;
        }
        collectStops(*child, stops);
    }
}

} // namespace

bool focusNextTabStop(QWidget& window, bool forwards) {
    QWidgetList stops;
    collectStops(window, stops);
    if (stops.isEmpty()) {
        return false;
    }
    if (!forwards) {
        std::ranges::reverse(stops);
    }
    window.setAttribute(Qt::WA_KeyboardFocusChange);
    stops[(stops.indexOf(window.focusWidget()) + 1) % stops.size()]->setFocus(
        forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace idemlab::ui
