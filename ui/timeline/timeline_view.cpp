#include "ui/timeline/timeline_view.h"

#include "ui/theme/widgets.h"
#include "ui/timeline/accessible_timeline.h"
#include "ui/timeline/paint_shapes.h"

#include <QApplication>
#include <QScrollBar>

#include <cmath>

namespace idemlab::ui {
namespace {

constexpr double smallestFit = 0.75;

/// The next scroll position at which the header cuts no row in half.
int upToWholeRow(int position, double scale) {
    const double row = layout::rowHeight * scale;
    return qRound(std::ceil((position - 0.5) / row) * row);
}

} // namespace

TimelineView::TimelineView(Player& player, QWidget* parent) : QAbstractScrollArea(parent), player_(player) {
    makeAccessible(*this);
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(tr("The steps of the run. Up and Down move the playhead."));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setLook(this, "bar");
    // A bar that came and went would change the width, and with it the scale and the height.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&player, &Player::traceChanged, this, [this] {
        drag_.reset();
        layOut();
    });
    connect(&player, &Player::changed, this, &TimelineView::followPlayhead);
    // The playhead's colour shows whether the single keys act.
    connect(qApp, &QApplication::focusChanged, viewport(), qOverload<>(&QWidget::update));
    layOut();
}

void TimelineView::setEditable(bool editable) {
    editable_ = editable;
    viewport()->update();
}

void TimelineView::setZoom(double zoom) {
    zoom_ = std::clamp(zoom, 0.5, 3.0);
    layOut();
    followPlayhead();
}

void TimelineView::setDivider(std::optional<std::size_t> step, const QString& words) {
    divider_ = step ? std::optional(std::pair(*step, words)) : std::nullopt;
    viewport()->update();
}

void TimelineView::pairWith(TimelineView& other) {
    partner_ = &other;
    other.partner_ = this;
    connect(verticalScrollBar(), &QScrollBar::valueChanged, other.verticalScrollBar(), &QScrollBar::setValue);
    connect(other.verticalScrollBar(), &QScrollBar::valueChanged, verticalScrollBar(), &QScrollBar::setValue);
}

void TimelineView::layOut() {
    const double width = viewport()->width();
    layout::Options options{
        .width = width / zoom_, .seenBy = player_.seenBy(), .verdicts = !player_.outcomeHidden()};
    if (player_.outcomeHidden()) {
        options.shownSteps = player_.playhead();
    }
    timeline_.emplace(player_.trace(), options, measuredWidth());

    const std::size_t playOut = editing::playOutStart(player_.trace());
    const bool shown = playOut > 0 && playOut + 1 < timeline_->rowCount() && !player_.concealed();
    playOut_ = shown ? std::optional(playOut) : std::nullopt;

    fitToViewport();
    if (partner_) {
        partner_->fitToViewport();
    }
}

void TimelineView::fitToViewport() {
    const double width = viewport()->width();
    const layout::Timeline& other = partner_ ? *partner_->timeline_ : *timeline_;
    const double fit = width / std::max(timeline_->width(), other.leastWidth());
    scale_ = std::clamp(fit, std::min(zoom_, smallestFit), zoom_);
    const auto rows = static_cast<double>(std::max(timeline_->rowCount(), other.rowCount()));
    const int rowPixels = qRound(layout::rowHeight * scale_);
    const int height = qRound(rows * layout::rowHeight * scale_) + rowPixels / 4;
    const int page = viewport()->height() - headerPixels();
    verticalScrollBar()->setRange(0, upToWholeRow(height - page, scale_));
    verticalScrollBar()->setPageStep(page);
    verticalScrollBar()->setSingleStep(rowPixels);
    verticalScrollBar()->setEnabled(height > page);
    horizontalScrollBar()->setRange(0, static_cast<int>(timeline_->width() * scale_ - width));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(rowPixels);
    viewport()->update();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
    followPlayhead();
}

void TimelineView::followPlayhead() {
    if (player_.outcomeHidden()) {
        layOut();
    }
    const std::size_t played = timeline_->rowsBefore(player_.playhead());
    // Past the end of the shorter of two runs, the longer one leads.
    const bool led = partner_ && player_.atEnd();
    const QRect row = rowRect(std::max({played, led ? partner_->player_.playhead() : 0, std::size_t{1}}) - 1);
    // Under the pointer a row must hold still; otherwise its neighbours should show too.
    const int margin = selecting_ ? 0 : row.height() * 5 / 4;
    const int below = row.bottom() + margin - viewport()->height();
    const int above = row.top() - margin - headerPixels();
    if (below > 0 || above < 0) {
        const int wanted = verticalScrollBar()->value() + (below > 0 ? below : above);
        verticalScrollBar()->setValue(selecting_ ? wanted : upToWholeRow(wanted, scale_));
    }
    if (const auto x = played > 0 && !selecting_ ? timeline_->actorX(played - 1) : std::nullopt) {
        const int lane = qRound(*x * scale_);
        const int inView = lane - horizontalScrollBar()->value();
        if (inView < 0 || inView > viewport()->width() * 3 / 4) {
            horizontalScrollBar()->setValue(lane - viewport()->width() / 4);
        }
    }
    viewport()->update();
    announcePlayhead(*this);
}

int TimelineView::headerPixels() const {
    return qRound(layout::headerHeight * scale_);
}

std::size_t TimelineView::headerRow() const {
    const layout::Rows rows = visibleRows();
    return std::clamp(timeline_->rowsBefore(player_.playhead()), rows.first + 1, rows.end) - 1;
}

layout::Rows TimelineView::visibleRows() const {
    const double top = verticalScrollBar()->value() / scale_;
    const double bottom = top + (viewport()->height() - headerPixels()) / scale_;
    return {static_cast<std::size_t>(top / layout::rowHeight),
            static_cast<std::size_t>(std::max(top, bottom) / layout::rowHeight) + 1};
}

QRect TimelineView::rowRect(std::size_t row) const {
    const int top = qRound(static_cast<double>(row) * layout::rowHeight * scale_);
    return {0, headerPixels() + top - verticalScrollBar()->value(), viewport()->width(),
            qRound(layout::rowHeight * scale_)};
}

QPoint TimelineView::headerCentre(const layout::Lane& lane) const {
    return {qRound(lane.x * scale_) - horizontalScrollBar()->value(), headerPixels() / 2};
}

std::optional<std::size_t> TimelineView::rowAt(QPoint point) const {
    if (point.y() < headerPixels()) {
        return std::nullopt;
    }
    const double y = (point.y() - headerPixels() + verticalScrollBar()->value()) / scale_;
    const auto row = static_cast<std::size_t>(y / layout::rowHeight);
    return row < timeline_->rowCount() ? std::optional(row) : std::nullopt;
}

const layout::Lane* TimelineView::headerAt(QPoint point) const {
    for (const layout::Lane& lane : timeline_->lanes()) {
        const bool over = point.y() < headerPixels() && std::abs(point.x() - headerCentre(lane).x()) <
                                                            std::min(lane.room, 84.0) * scale_ / 2;
        if (editable_ && over && timeline_->actorAt(lane, headerRow()) != nullptr) {
            return &lane;
        }
    }
    return nullptr;
}

QString TimelineView::describeRow(std::size_t row) const {
    return tr("Step %1: %2").arg(row + 1).arg(qt(player_.sentenceAt(timeline_->stepAt(row)).headline));
}

} // namespace idemlab::ui
