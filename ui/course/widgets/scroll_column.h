#pragma once

#include <QScrollArea>

class QBoxLayout;

namespace idemlab::ui {

/// A column that asks for the height of its content, and scrolls when it gets less.
class ScrollColumn : public QScrollArea {
    Q_OBJECT
public:
    explicit ScrollColumn(int spacing);

    [[nodiscard]] QBoxLayout& column() const { return *column_; }
    /// Scrolls to it once the layout has settled.
    void reveal(QWidget* part);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {120, std::min(80, sizeHint().height())}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QBoxLayout* column_;
};

} // namespace idemlab::ui
