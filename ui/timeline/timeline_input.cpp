#include "ui/theme/widgets.h"
#include "ui/timeline/timeline_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace idemlab::ui {

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int page = std::max(1, verticalScrollBar()->pageStep() / verticalScrollBar()->singleStep() - 1);
    switch (event->key()) {
    case Qt::Key_Up: player_.stepBy(-1); break;
    case Qt::Key_Down: player_.stepBy(1); break;
    case Qt::Key_PageUp: player_.stepBy(-page); break;
    case Qt::Key_PageDown: player_.stepBy(page); break;
    case Qt::Key_Home: player_.setPosition(0); break;
    case Qt::Key_End: player_.setPosition(player_.lastPosition()); break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (horizontalScrollBar()->maximum() > 0) {
            QAbstractScrollArea::keyPressEvent(event);
        } else {
            player_.stepBy(event->key() == Qt::Key_Left ? -1 : 1);
        }
        break;
    case Qt::Key_F10: {
        // Shift+F10, for keyboards with no menu key.
        QContextMenuEvent asked(QContextMenuEvent::Keyboard, {}, {});
        contextMenuEvent(&asked);
        break;
    }
    case Qt::Key_Escape:
        event->setAccepted(drag_ || !player_.litSteps().empty());
        drag_.reset();
        player_.stopExplaining();
        viewport()->update();
        break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    const auto row = rowAt(event->pos());
    const bool left = event->button() == Qt::LeftButton;
    if (const layout::Lane* lane = headerAt(event->pos()); lane != nullptr && left) {
        const std::string name = timeline_->actorAt(*lane, headerRow())->name;
        Q_EMIT lane->kind == layout::LaneKind::Client ? clientClicked(name) : workerClicked(name);
    } else if (row) {
        const std::size_t step = timeline_->stepAt(*row);
        const QScopedValueRollback selecting(selecting_, true);
        player_.setPlayhead(step + 1);
        if (left && editable_ && !player_.seenBy()) {
            drag_ = Drag{.step = step, .start = event->pos(), .place = step};
        }
    } else if (event->pos().y() >= headerPixels() && !player_.outcomeHidden()) {
        player_.setPosition(player_.lastPosition());
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        viewport()->setCursor(headerAt(event->pos()) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    } else if (drag_->places ||
               (event->pos() - drag_->start).manhattanLength() >= QApplication::startDragDistance()) {
        dragTo(event->pos());
    }
}

void TimelineView::dragTo(QPoint point) {
    if (!drag_->places) {
        drag_->places = editing::placesFor(player_.trace(), drag_->step);
        drag_->places->last = std::min(drag_->places->last, timeline_->rowCount() - 1);
        viewport()->setCursor(drag_->places->first == drag_->places->last ? Qt::ForbiddenCursor
                                                                          : Qt::ClosedHandCursor);
    }
    const int inside = std::clamp(point.y(), headerPixels(), std::max(headerPixels(), viewport()->height()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (point.y() - inside) / 2);
    const std::size_t row = rowAt({0, inside}).value_or(timeline_->rowCount());
    drag_->place = std::clamp(row, drag_->places->first, drag_->places->last);
    viewport()->update();
}

void TimelineView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const auto drag = std::exchange(drag_, std::nullopt);
    viewport()->unsetCursor();
    viewport()->update();
    if (drag && drag->places && (drag->place != drag->step || drag->places->first == drag->places->last)) {
        Q_EMIT moveRequested(drag->step, drag->place);
    }
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        setZoom(zoom_ * std::pow(1.1, event->angleDelta().y() / 120.0));
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
    const std::size_t played = timeline_->rowsBefore(player_.playhead());
    const QPoint onRow = viewport()->mapToGlobal(rowRect(std::max<std::size_t>(played, 1) - 1).center());
    Q_EMIT menuRequested(event->reason() == QContextMenuEvent::Mouse ? event->globalPos() : onRow);
}

QString TimelineView::tipAt(QPoint point) const {
    if (const layout::Lane* lane = headerAt(point)) {
        const QString name = qt(timeline_->actorAt(*lane, headerRow())->name);
        return lane->kind == layout::LaneKind::Client
                   ? tr("Click to make %1 send its next attempt.").arg(name)
                   : tr("Click to advance %1 by one step.").arg(name);
    }
    const auto row = rowAt(point);
    if (!row) {
        return {};
    }
    const auto& statement = player_.trace().events[timeline_->stepAt(*row)].statement;
    return describeRow(*row) + (statement ? qt("\n" + statement->sql + "\n" + statement->reason) : "");
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos()).trimmed()), viewport());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

} // namespace idemlab::ui
