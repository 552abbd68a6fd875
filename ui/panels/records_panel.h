#pragma once

#include "ui/document/player.h"
#include "ui/panels/cell_table.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// The design's tables at the playhead: what changed in this step, and who can see or has locked each row.
class RecordsPanel : public Card {
    Q_OBJECT
public:
    explicit RecordsPanel(Player& player, int textPixels = 13);

private:
    void refresh();
    [[nodiscard]] TableContent contentOf(std::size_t table) const;
    [[nodiscard]] TableCell visibility(const RowState& row) const;
    [[nodiscard]] std::optional<Row> rowBefore(const RowState& row) const;

    Player& player_;
    int textPixels_;
    QAction* turned_;
    std::vector<CellTable*> tables_;
};

} // namespace idemlab::ui
