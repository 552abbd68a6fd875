#include "ui/panels/cell_table.h"

#include "ui/theme/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace idemlab::ui {
namespace {

constexpr int headerHeight = 20;

class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(const CellModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const TableCell& cell = model_.content().rows[index.row()][index.column()];
        if (cell.fill) {
            painter->fillRect(option.rect, colour(*cell.fill));
        }
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, translucent(accent, 0.14));
        }
        QFont font = quickFont(option.font, cell.text);
        font.setItalic(cell.italic);
        painter->setFont(font);
        painter->setPen(colour(cell.ink));
        const QRect room = option.rect.adjusted(3, 0, -2, 0);
        painter->drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(cell.text.left(200), Qt::ElideRight, room.width()));
    }

private:
    const CellModel& model_;
};

} // namespace

void CellModel::setContent(TableContent content) {
    beginResetModel();
    content_ = std::move(content);
    endResetModel();
}

int CellModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(content_.rows.size());
}

int CellModel::columnCount(const QModelIndex& parent) const {
    return rowCount(parent) == 0 ? 0 : static_cast<int>(content_.rows.front().size());
}

QVariant CellModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const TableCell& cell = content_.rows[index.row()][index.column()];
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::ToolTipRole: return plainTip(cell.tip.isEmpty() ? cell.text : cell.tip);
    case Qt::AccessibleDescriptionRole: return cell.tip;
    default: return {};
    }
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? content_.headers.value(section)
                                                                    : QVariant();
}

CellTable::CellTable(const QString& name, int leastRows, int mostRows)
    : leastRows_(leastRows), mostRows_(mostRows) {
    setAccessibleName(name);
    setModel(&model_);
    setItemDelegate(new CellDelegate(model_, this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setLook(this, "bar");
    setTabKeyNavigation(false);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    setSelectionMode(SingleSelection);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->hide();
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setFixedHeight(headerHeight);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        clearSelection();
        Q_EMIT rowChosen(index.row());
    });
    setTextFont(textFont());
}

void CellTable::setTextFont(const QFont& font) {
    setFont(font);
    verticalHeader()->setDefaultSectionSize(std::max(18, font.pixelSize() * 7 / 5));
    fit();
}

void CellTable::setMostRows(int rows) {
    if (std::exchange(mostRows_, rows) != rows) {
        fit();
    }
}

void CellTable::setEmptyText(const QString& text) {
    if (std::exchange(emptyText_, text) != text) {
        setAccessibleDescription(text);
        viewport()->update();
    }
}

void CellTable::setContent(TableContent content) {
    if (content != model_.content()) {
        model_.setContent(std::move(content));
        fit();
        if (const auto row = model_.content().rowInView; row && model_.rowCount() > mostRows_) {
            updateGeometries();
            verticalScrollBar()->setValue(*row - mostRows_ + 1);
        }
    }
}

void CellTable::fit() {
    constexpr std::size_t rowsMeasured = 7;
    const auto& [headers, rows, rowInView] = model_.content();
    const QFontMetrics metrics(quickFont(font(), {}));
    const bool headed = !headers.isEmpty() && !rows.empty();
    const int widest = font().pixelSize() * 11;
    int total = 0;
    for (int column = 0; column < model_.columnCount(); ++column) {
        int width = headed ? horizontalHeader()->sectionSizeHint(column) - 10 : 0;
        for (std::size_t row = rows.size() - std::min(rows.size(), rowsMeasured); row < rows.size(); ++row) {
            width = std::max(width, metrics.horizontalAdvance(rows[row][column].text.left(40)));
        }
        // With no header, the last column takes what is left instead of scrolling.
        width = !headed && column + 1 == model_.columnCount() ? 0 : std::min(width, widest) + 12;
        if (const int spare = viewport()->width() - total;
            headed && column > 0 && spare > 0 && spare < width) {
            // No column shows in part until the table is scrolled.
            setColumnWidth(column - 1, columnWidth(column - 1) + spare);
            total += spare;
        }
        setColumnWidth(column, width);
        total += width;
    }
    const bool scrolls = headed && total > width();
    horizontalHeader()->setVisible(headed);
    setHorizontalScrollBarPolicy(scrolls ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(model_.rowCount() > mostRows_ ? Qt::ScrollBarAlwaysOn
                                                             : Qt::ScrollBarAlwaysOff);
    const int height =
        std::clamp(model_.rowCount(), leastRows_, mostRows_) * verticalHeader()->defaultSectionSize();
    // Room for a header and a bar is kept from the start, so that the panels below hold still.
    setFixedHeight(height + (headers.isEmpty() ? 0 : headerHeight + 10));
}

void CellTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fit();
    }
}

void CellTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_.rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(colour(hasFocus() ? accent : Ink::Muted));
        painter.drawText(viewport()->rect().adjusted(0, 2, 0, 0), Qt::TextWordWrap, emptyText_);
    }
}

void CellTable::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        Q_EMIT rowChosen(currentIndex().row());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void CellTable::focusInEvent(QFocusEvent* event) {
    QTableView::focusInEvent(event);
    selectRow(currentIndex().row());
}

void CellTable::focusOutEvent(QFocusEvent* event) {
    clearSelection();
    QTableView::focusOutEvent(event);
}

} // namespace idemlab::ui
