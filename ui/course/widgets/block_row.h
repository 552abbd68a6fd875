#pragma once

#include "core/course/lesson/blocks.h"
#include "ui/course/widgets/tile_button.h"

namespace idemlab::ui {

/// One block. A step that is in use can also be dragged, moved and removed.
class BlockRow : public TileButton {
    Q_OBJECT
public:
    BlockRow(const course::Block& block, course::Pick pick);

    /// `position` counts among the `count` blocks of its slot that are in use.
    void setPlace(std::optional<int> position, int count);
    [[nodiscard]] const QList<QPushButton*>& tools() const { return tools_; }

Q_SIGNALS:
    void moveWanted(int places);
    void removalWanted();

protected:
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    course::Pick pick_;
    bool inUse_ = false;
    QList<QPushButton*> tools_;
};

} // namespace idemlab::ui
