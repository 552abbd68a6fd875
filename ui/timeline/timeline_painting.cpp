#include "ui/theme/widgets.h"
#include "ui/timeline/paint_shapes.h"
#include "ui/timeline/timeline_view.h"

#include <QPainter>
#include <QScrollBar>

namespace idemlab::ui {
namespace {

QRectF bandOf(const layout::Timeline& timeline, std::size_t first, std::size_t count = 1) {
    return {0, static_cast<double>(first) * layout::rowHeight, timeline.width() + 1,
            static_cast<double>(count) * layout::rowHeight};
}

void paintPlayhead(QPainter& painter, double y, double width, const QColor& ink) {
    painter.setPen(QPen(ink, 1.5));
    painter.drawLine(QPointF(0, y), QPointF(width, y));
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF{{0, y - 6}, {9, y}, {0, y + 6}});
}

} // namespace

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    const Scheme scheme = currentScheme();
    const layout::Rows rows = visibleRows();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colour(Ink::Paper));
    painter.translate(-horizontalScrollBar()->value(), 0);

    painter.save();
    painter.setClipRect(horizontalScrollBar()->value(), headerPixels(), viewport()->width(),
                        viewport()->height());
    painter.translate(0, headerPixels() - verticalScrollBar()->value());
    painter.scale(scale_, scale_);
    paintShapes(painter, timeline_->backdrop(rows), scheme);
    for (std::size_t row = rows.first; row < std::min(rows.end, timeline_->rowCount()); ++row) {
        paintShapes(painter, timeline_->row(row), scheme);
    }
    if (drag_ && drag_->places) {
        paintDrag(painter);
    } else {
        paintEmphasis(painter, rows);
    }
    painter.restore();

    if (verticalScrollBar()->value() > 0) {
        painter.fillRect(horizontalScrollBar()->value(), headerPixels() - 1, viewport()->width(), 1,
                         colour(Ink::Rule));
    }
    painter.scale(scale_, scale_);
    paintShapes(painter, timeline_->header(headerRow()), scheme);
}

void TimelineView::paintEmphasis(QPainter& painter, layout::Rows rows) const {
    const std::size_t played = timeline_->rowsBefore(player_.playhead());
    const auto& lit = player_.litSteps();
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const QRectF band = bandOf(*timeline_, row);
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (row < played && std::ranges::binary_search(lit, timeline_->stepAt(row))) {
            painter.fillRect(band, translucent(Ink::Client2, 0.09));
            painter.fillRect(QRectF(0, band.top(), 3, band.height()), colour(Ink::Client2));
        } else if (row >= played || !lit.empty()) {
            painter.fillRect(band, translucent(Ink::Paper, 0.64));
        } else if (row + 1 == played && !player_.atEnd() && timeline_->paperOf(row) == Ink::Paper) {
            painter.fillRect(band, translucent(accent, 0.07));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintDivider(painter);
    paintPlayhead(painter, std::max(1.0, bandOf(*timeline_, played).top()), timeline_->width(),
                  colour(hasFocus() ? accent : Ink::Muted));
}

void TimelineView::paintDivider(QPainter& painter) const {
    if (!divider_ && !(editable_ && playOut_)) {
        return;
    }
    const QString words = divider_ ? divider_->second : tr("plays out by itself ↓");
    const std::size_t row = timeline_->rowsBefore(divider_ ? divider_->first : *playOut_);
    const QRectF band = bandOf(*timeline_, row);
    painter.setFont(textFont(divider_ ? 11 : 10, divider_ ? QFont::DemiBold : QFont::Normal));
    QRectF label(0, band.top() - 1, painter.fontMetrics().horizontalAdvance(words) + 8, 12);
    label.moveRight(band.right() - 34);
    for (const layout::Shape& shape : row < timeline_->rowCount() ? timeline_->row(row) : layout::Shapes()) {
        const auto* box = std::get_if<layout::Box>(&shape);
        if (box != nullptr && label.intersects({box->corner.x, box->corner.y, box->width, box->height})) {
            label.moveRight(box->corner.x);
        }
    }
    painter.setPen(
        QPen(translucent(divider_ ? Ink::Warning : Ink::Muted, divider_ ? 1 : 0.5), 1, Qt::DashLine));
    painter.drawLine(QPointF(0, band.top() + 0.5), QPointF(band.right(), band.top() + 0.5));
    painter.fillRect(label, colour(divider_ ? Ink::WarningFill : Ink::Paper));
    painter.setPen(colour(divider_ ? Ink::Warning : Ink::Muted));
    painter.drawText(label.bottomLeft() + QPointF(4, -2.5), words);
}

void TimelineView::paintDrag(QPainter& painter) const {
    const auto [first, last] = *drag_->places;
    const QColor veil = translucent(Ink::Paper, 0.75);
    painter.fillRect(bandOf(*timeline_, 0, first), veil);
    painter.fillRect(bandOf(*timeline_, last + 1, timeline_->rowCount() - last - 1), veil);
    painter.fillRect(bandOf(*timeline_, drag_->step), translucent(accent, 0.16));
    for (std::size_t place = std::max(first, visibleRows().first); place <= std::min(last, visibleRows().end);
         ++place) {
        const double y = bandOf(*timeline_, place + (place > drag_->step ? 1 : 0)).top();
        if (place == drag_->place && place != drag_->step) {
            paintPlayhead(painter, y, timeline_->width(), colour(accent));
            painter.fillRect(QRectF(0, y - 1.5, timeline_->width(), 3), colour(accent));
        } else if (place != drag_->step) {
            painter.setPen(QPen(translucent(accent, 0.6), 1, Qt::DotLine));
            painter.drawLine(QPointF(0, y), QPointF(timeline_->width(), y));
        }
    }
}

} // namespace idemlab::ui
