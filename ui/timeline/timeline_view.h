#pragma once

#include "core/editing/order.h"
#include "core/export/layout/timeline.h"
#include "ui/document/player.h"

#include <QAbstractScrollArea>
#include <QPointer>

namespace idemlab::ui {

/// A player's trace as a sequence diagram. A click or an arrow key moves the playhead. It changes nothing
/// itself: when editable, it asks through signals.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TimelineView(Player& player, QWidget* parent = nullptr);

    void setEditable(bool editable);
    /// The diagram shrinks below this, within reason, to fit the width.
    void setZoom(double zoom);
    [[nodiscard]] double zoom() const { return zoom_; }
    /// Rules a line above the step, with a few words on it, in place of the one where the play-out starts.
    void setDivider(std::optional<std::size_t> step, const QString& words);

    /// The two then keep one scale and scroll as one, so that their rows line up.
    void pairWith(TimelineView& other);

    [[nodiscard]] Player& player() const { return player_; }
    [[nodiscard]] const layout::Timeline& timeline() const { return *timeline_; }
    /// These are in the viewport's coordinates.
    [[nodiscard]] QRect rowRect(std::size_t row) const;
    [[nodiscard]] QPoint headerCentre(const layout::Lane& lane) const;
    [[nodiscard]] std::optional<std::size_t> rowAt(QPoint point) const;
    /// The row in words, for a screen reader.
    [[nodiscard]] QString describeRow(std::size_t row) const;

Q_SIGNALS:
    void menuRequested(const QPoint& globalPosition);
    void clientClicked(const std::string& client);
    void workerClicked(const std::string& attempt);
    void moveRequested(std::size_t step, std::size_t place);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Drag {
        std::size_t step = 0;
        QPoint start;
        std::optional<editing::Places> places; // once the pointer has moved far enough
        std::size_t place = 0;
    };

    void layOut();
    void fitToViewport();
    void followPlayhead();
    void dragTo(QPoint point);
    [[nodiscard]] layout::Rows visibleRows() const;
    [[nodiscard]] int headerPixels() const;
    /// The row whose actors the header names: the one in view that is nearest to the playhead.
    [[nodiscard]] std::size_t headerRow() const;
    [[nodiscard]] const layout::Lane* headerAt(QPoint point) const;
    [[nodiscard]] QString tipAt(QPoint point) const;
    void paintEmphasis(QPainter& painter, layout::Rows rows) const;
    void paintDivider(QPainter& painter) const;
    void paintDrag(QPainter& painter) const;

    Player& player_;
    std::optional<layout::Timeline> timeline_;
    QPointer<TimelineView> partner_;
    double zoom_ = 1;
    double scale_ = 1;
    bool editable_ = false;
    bool selecting_ = false;
    std::optional<Drag> drag_;
    std::optional<std::pair<std::size_t, QString>> divider_;
    std::optional<std::size_t> playOut_;
};

} // namespace idemlab::ui
