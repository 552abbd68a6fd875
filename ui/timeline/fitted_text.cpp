#include "ui/timeline/fitted_text.h"

#include "ui/theme/widgets.h"

#include <QLabel>

namespace idemlab::ui {

void showSentence(QLabel& label, const Sentence& sentence) {
    label.setTextFormat(Qt::RichText);
    label.setText("<b>" + qt(shortened(sentence.headline, 300)).toHtmlEscaped() + "</b> " +
                  qt(shortened(sentence.detail, 1200)).toHtmlEscaped());
    setPlainTip(label, qt(sentence.headline + " " + sentence.detail));
}

FittedText::FittedText(const QString& name, Qt::Alignment alignment)
    : label_(wrappedLabel()), alignment_(alignment) {
    label_->setObjectName(name);
    label_->setParent(this);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FittedText::setType(int pixels, int weight) {
    pixels_ = pixels;
    weight_ = weight;
    fit();
}

void FittedText::setSentence(const Sentence& sentence) {
    showSentence(*label_, sentence);
    fit();
}

void FittedText::setText(const QString& text) {
    label_->setText(text);
    setPlainTip(*label_, text);
    fit();
}

void FittedText::resizeEvent(QResizeEvent* /*event*/) {
    label_->setGeometry(rect());
    fit();
}

void FittedText::fit() {
    const auto heightIn = [this](int pixels) {
        if (const QFont font = textFont(pixels, weight_); font != label_->font()) {
            label_->setFont(font);
        }
        return label_->heightForWidth(width());
    };
    fullHeight_ = heightIn(pixels_);
    int needed = fullHeight_;
    for (int pixels = pixels_ - 1; needed > height() && pixels >= std::max(11, pixels_ / 2); --pixels) {
        needed = heightIn(pixels);
    }
    label_->setAlignment(needed > height() ? Qt::AlignTop : alignment_);
}

} // namespace idemlab::ui
