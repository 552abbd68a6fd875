#include "ui/course/widgets/scroll_column.h"

#include <QBoxLayout>
#include <QEvent>
#include <QTimer>

namespace idemlab::ui {

ScrollColumn::ScrollColumn(int spacing) : column_(new QVBoxLayout) {
    auto* content = new QWidget;
    auto* outer = new QVBoxLayout(content);
    outer->setContentsMargins({});
    outer->setSpacing(0);
    outer->addLayout(column_);
    outer->addStretch(1);
    column_->setSpacing(spacing);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    content->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
}

void ScrollColumn::reveal(QWidget* part) {
    constexpr int settleMs = 30;
    QTimer::singleShot(settleMs, part, [this, part] { ensureWidgetVisible(part, 0, 4); });
}

QSize ScrollColumn::sizeHint() const {
    // At the width that a scroll bar leaves, or else the bar would keep itself needed.
    const int high = widget()->heightForWidth(viewport()->width());
    return {280, high >= 0 ? high : widget()->sizeHint().height()};
}

bool ScrollColumn::eventFilter(QObject* watched, QEvent* event) {
    if (watched == widget() && (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)) {
        updateGeometry();
    }
    return QScrollArea::eventFilter(watched, event);
}

} // namespace idemlab::ui
