#include "ui/compare/matrix_view.h"

#include "core/compare/matrix.h"
#include "ui/staging/pickers.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace idemlab::ui {
namespace {

constexpr int holdsRole = Qt::UserRole;

/// A tile with the effects above the verdict.
class TileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool holds = index.data(holdsRole).toBool();
        const bool current = option.state.testAnyFlags(QStyle::State_HasFocus | QStyle::State_MouseOver);
        const QRect tile = option.rect.adjusted(4, 4, -4, -4);
        const QStringList lines = index.data().toString().split('\n');
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(current ? QPen(colour(accent), 2) : QPen(Qt::NoPen));
        painter->setBrush(colour(holds ? Ink::GoodFill : Ink::BadFill));
        painter->drawRoundedRect(tile, 7, 7);
        const auto write = [&](const QString& text, const QFont& font, Ink ink, int drop) {
            painter->setFont(font);
            painter->setPen(colour(ink));
            painter->drawText(tile.left() + 12, tile.center().y() + drop,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, tile.width() - 18));
        };
        write(lines.value(0), textFont(14, QFont::DemiBold), Ink::Text, -3);
        write(lines.value(1), textFont(12), holds ? Ink::Good : Ink::Bad, 15);
    }
};

} // namespace

MatrixView::MatrixView(Document& document)
    : document_(document), database_(makeDatabaseList()), table_(new QTableWidget) {
    database_->setObjectName("matrixDatabase");
    table_->setObjectName("matrix");
    table_->setAccessibleName(tr("Every scenario on every design"));
    table_->setItemDelegate(new TileDelegate(table_));
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setMouseTracking(true);
    table_->setTabKeyNavigation(false);
    table_->setCornerButtonEnabled(false);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->verticalHeader()->setMinimumSectionSize(52);
    for (QHeaderView* header : {table_->horizontalHeader(), table_->verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Stretch);
        header->setSectionsClickable(false);
        header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        setLook(header, "title");
    }
    auto* top = new QHBoxLayout;
    top->addWidget(database_);
    top->addSpacing(8);
    top->addWidget(wrappedLabel(tr("Each cell is one run, not a proof. Choose a cell to open it."), "muted"),
                   1);
    auto* card = new Card({});
    card->body().addLayout(top);
    card->body().addWidget(table_, 1);
    (new QVBoxLayout(this))->addWidget(card);
    setFocusProxy(table_);
    connect(database_, &QComboBox::activated, this, &MatrixView::fill);
    connect(table_, &QTableWidget::cellClicked, this, &MatrixView::openRun);
    connect(table_, &QTableWidget::cellActivated, this, &MatrixView::openRun);
}

void MatrixView::compare() {
    candidates_ = candidatesFor(document_);
    scenarios_ = {{document_.scenario(), document_.origin()}};
    QStringList columns{tr("Your staging")};
    QStringList rows;
    for (const BuiltIn& builtIn : builtInScenarios()) {
        scenarios_.push_back(loadScenario(builtIn.name).value());
        columns << qt(builtIn.name);
    }
    std::ranges::transform(candidates_, std::back_inserter(rows), &Candidate::title);
    table_->setColumnCount(static_cast<int>(columns.size()));
    table_->setRowCount(static_cast<int>(rows.size()));
    table_->setHorizontalHeaderLabels(columns);
    table_->setVerticalHeaderLabels(rows);
    database_->setCurrentIndex(static_cast<int>(document_.scenario().database));
    fill();
}

void MatrixView::fill() {
    std::vector<std::shared_ptr<const Design>> designs;
    std::ranges::transform(candidates_, std::back_inserter(designs), &Candidate::design);
    table_->clearContents();
    for (int column = 0; column < table_->columnCount(); ++column) {
        const auto rows = runMatrix({scenarios_[column].scenario}, designs,
                                    static_cast<DatabaseKind>(database_->currentIndex()));
        if (!rows) {
            Q_EMIT failed(rows.error());
            continue;
        }
        for (int row = 0; row < table_->rowCount(); ++row) {
            const Summary& summary = (*rows)[row].front();
            auto* item = new QTableWidgetItem(qt(summary.effectsText()) + "\n" + verdictOf(summary));
            item->setData(holdsRole, summary.broken.empty());
            item->setToolTip(plainTip(item->text()));
            table_->setItem(row, column, item);
        }
    }
}

void MatrixView::openRun(std::size_t design, std::size_t scenario) {
    // Some desktops count one click as an activation too.
    if (!isVisible()) {
        return;
    }
    Scenario chosen = candidates_[design].appliedTo(scenarios_[scenario].scenario);
    chosen.database = static_cast<DatabaseKind>(database_->currentIndex());
    if (scenario > 0) {
        chosen.expect.reset();
    }
    // As a change, so that Undo leads back to the user's own staging.
    document_.change(std::move(chosen), tr("Open a cell of the matrix"));
    Q_EMIT runOpened();
}

} // namespace idemlab::ui
