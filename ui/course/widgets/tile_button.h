#pragma once

#include <QPushButton>

class QBoxLayout;
class QLabel;

namespace idemlab::ui {

/// A button whose text wraps, with a mark before it.
class TileButton : public QPushButton {
    Q_OBJECT
public:
    explicit TileButton(const QString& text);

    /// `meaning` says the same in words, for a screen reader.
    void setMark(const QString& mark, const char* look, const QString& meaning = {});
    [[nodiscard]] QString mark() const;
    [[nodiscard]] QLabel& label() const { return *label_; }
    /// For more at the right, and below the text.
    [[nodiscard]] QBoxLayout& row() const { return *row_; }
    [[nodiscard]] QBoxLayout& column() const { return *column_; }

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

private:
    QLabel* mark_;
    QLabel* label_;
    QBoxLayout* row_;
    QBoxLayout* column_;
};

} // namespace idemlab::ui
