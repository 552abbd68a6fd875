#include "ui/course/widgets/tile_button.h"

#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace idemlab::ui {

TileButton::TileButton(const QString& text)
    : mark_(plainLabel()), label_(wrappedLabel(text)), row_(new QHBoxLayout(this)), column_(new QVBoxLayout) {
    setAccessibleName(text);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAutoDefault(false);
    mark_->setMinimumWidth(15);
    mark_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    row_->setContentsMargins(8, 6, 6, 6);
    row_->setSpacing(6);
    row_->addWidget(mark_);
    row_->addLayout(column_, 1);
    column_->setSpacing(3);
    column_->addWidget(label_);
}

void TileButton::setMark(const QString& mark, const char* look, const QString& meaning) {
    mark_->setText(mark);
    setLook(mark_, look);
    setAccessibleDescription(meaning);
}

QString TileButton::mark() const {
    return mark_->text();
}

QSize TileButton::sizeHint() const {
    return row_->sizeHint();
}

QSize TileButton::minimumSizeHint() const {
    return row_->minimumSize();
}

} // namespace idemlab::ui
