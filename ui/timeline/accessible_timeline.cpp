#include "ui/timeline/accessible_timeline.h"

#include "ui/timeline/timeline_view.h"

#include <QAccessibleWidget>

#include <map>

namespace idemlab::ui {
namespace {

class AccessibleStep : public QAccessibleInterface {
public:
    AccessibleStep(TimelineView& view, std::size_t row) : view_(view), row_(row) {}

    [[nodiscard]] std::size_t row() const { return row_; }
    [[nodiscard]] bool isValid() const override { return row_ < view_.timeline().rowCount(); }
    [[nodiscard]] QObject* object() const override { return nullptr; }
    [[nodiscard]] QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    [[nodiscard]] QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
    [[nodiscard]] int childCount() const override { return 0; }
    [[nodiscard]] int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }
    [[nodiscard]] QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override {}

    [[nodiscard]] QAccessibleInterface* parent() const override {
        return QAccessible::queryAccessibleInterface(&view_);
    }

    [[nodiscard]] QString text(QAccessible::Text kind) const override {
        return kind == QAccessible::Name && isValid() ? view_.describeRow(row_) : QString();
    }

    [[nodiscard]] QRect rect() const override {
        return view_.rowRect(row_).translated(view_.viewport()->mapToGlobal(QPoint()));
    }

    [[nodiscard]] QAccessible::State state() const override {
        QAccessible::State state;
        state.selectable = state.focusable = 1;
        state.selected = row_ + 1 == view_.player().position();
        state.focused = state.selected && view_.hasFocus();
        return state;
    }

private:
    TimelineView& view_;
    std::size_t row_;
};

class AccessibleTimeline : public QAccessibleWidget {
public:
    explicit AccessibleTimeline(TimelineView& view)
        : QAccessibleWidget(&view, QAccessible::List), view_(view) {}

    ~AccessibleTimeline() override {
        for (const auto& [row, id] : steps_) {
            QAccessible::deleteAccessibleInterface(id);
        }
    }

    [[nodiscard]] int childCount() const override { return static_cast<int>(view_.timeline().rowCount()); }

    [[nodiscard]] QAccessibleInterface* child(int row) const override {
        if (row < 0 || row >= childCount()) {
            return nullptr;
        }
        if (!steps_.contains(row)) {
            steps_[row] = QAccessible::registerAccessibleInterface(new AccessibleStep(view_, row));
        }
        return QAccessible::accessibleInterface(steps_[row]);
    }

    [[nodiscard]] QAccessibleInterface* childAt(int x, int y) const override {
        const auto row = view_.rowAt(view_.viewport()->mapFromGlobal(QPoint(x, y)));
        return row ? child(static_cast<int>(*row)) : nullptr;
    }

    [[nodiscard]] int indexOfChild(const QAccessibleInterface* child) const override {
        const auto* step = dynamic_cast<const AccessibleStep*>(child);
        return step != nullptr ? static_cast<int>(step->row()) : -1;
    }

private:
    TimelineView& view_;
    mutable std::map<int, QAccessible::Id> steps_;
};

QAccessibleInterface* makeAccessibleTimeline(const QString& /*className*/, QObject* object) {
    auto* view = qobject_cast<TimelineView*>(object);
    return view != nullptr ? new AccessibleTimeline(*view) : nullptr;
}

} // namespace

void makeTimelinesAccessible() {
    QAccessible::installFactory(makeAccessibleTimeline);
}

void announceRow(TimelineView& view, std::size_t row) {
    if (QAccessible::isActive()) {
        QAccessibleEvent event(&view, QAccessible::Focus);
        event.setChild(static_cast<int>(row));
        QAccessible::updateAccessibility(&event);
    }
}

} // namespace idemlab::ui
