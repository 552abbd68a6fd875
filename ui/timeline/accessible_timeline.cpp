#include "ui/timeline/accessible_timeline.h"

#include "ui/theme/widgets.h"
#include "ui/timeline/timeline_view.h"

#include <QAccessibleWidget>
#include <QApplication>

#include <map>

namespace idemlab::ui {
namespace {

class AccessibleStep : public QAccessibleInterface {
public:
    AccessibleStep(TimelineView& view, std::size_t row)
        : view_(view), row_(row), firstName_(view.describeRow(row)) {}

    /// Whether an edit has put another step in its row.
    [[nodiscard]] bool isReplaced() const { return view_.describeRow(row_) != firstName_; }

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
        if (kind == QAccessible::Description && isValid()) {
            return qt(view_.player().sentenceAt(view_.timeline().stepAt(row_)).detail);
        }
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
    QString firstName_;
};

class AccessibleTimeline : public QAccessibleWidget {
public:
    explicit AccessibleTimeline(TimelineView& view)
        : QAccessibleWidget(&view, QAccessible::List), view_(view) {}

    ~AccessibleTimeline() override {
        for (const auto& [row, step] : steps_) {
            QAccessible::deleteAccessibleInterface(QAccessible::uniqueId(step));
        }
    }

    [[nodiscard]] int childCount() const override { return static_cast<int>(view_.timeline().rowCount()); }

    [[nodiscard]] QAccessibleInterface* child(int row) const override {
        if (row < 0 || row >= childCount()) {
            return nullptr;
        }
        AccessibleStep*& step = steps_[row];
        if (step != nullptr && step->isReplaced()) {
            // A screen reader says nothing when the focus stays on the same item.
            QAccessible::deleteAccessibleInterface(QAccessible::uniqueId(std::exchange(step, nullptr)));
        }
        if (step == nullptr) {
            QAccessible::registerAccessibleInterface(step = new AccessibleStep(view_, row));
        }
        return step;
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
    mutable std::map<int, AccessibleStep*> steps_;
};

QAccessibleInterface* makeAccessibleTimeline(const QString& /*className*/, QObject* object) {
    auto* view = qobject_cast<TimelineView*>(object);
    return view != nullptr ? new AccessibleTimeline(*view) : nullptr;
}

} // namespace

void makeAccessible(TimelineView& view) {
    QAccessible::installFactory(makeAccessibleTimeline);
    // Queued, since Qt has yet to report the focus on the list itself.
    QObject::connect(
        qApp, &QApplication::focusChanged, &view, [&view] { announcePlayhead(view); }, Qt::QueuedConnection);
}

void announcePlayhead(TimelineView& view) {
    if (QAccessible::isActive() && view.hasFocus()) {
        QAccessibleEvent event(&view, QAccessible::Focus);
        // Before the first step, that is the list itself.
        event.setChild(static_cast<int>(view.timeline().rowsBefore(view.player().playhead())) - 1);
        QAccessible::updateAccessibility(&event);
    }
}

} // namespace idemlab::ui
