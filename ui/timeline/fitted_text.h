#pragma once

#include "core/trace/sentences.h"

#include <QWidget>

class QLabel;

namespace idemlab::ui {

/// A sentence with its headline in bold. The text is never read as markup.
void showSentence(QLabel& label, const Sentence& sentence);

/// Words in a box that they never resize, so that nothing around it moves. Long ones get smaller type.
class FittedText : public QWidget {
public:
    /// Tests find its label by `name`.
    FittedText(const QString& name, Qt::Alignment alignment);

    /// The size of the type for words that fit.
    void setType(int pixels, int weight = QFont::Normal);
    void setSentence(const Sentence& sentence);
    void setText(const QString& text);
    /// What the words would need in their full size.
    [[nodiscard]] int fullHeight() const { return fullHeight_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    QLabel* label_;
    Qt::Alignment alignment_;
    int pixels_ = 14;
    int weight_ = QFont::Normal;
    int fullHeight_ = 0;
};

} // namespace idemlab::ui
