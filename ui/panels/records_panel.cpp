#include "ui/panels/records_panel.h"

#include "core/trace/terms.h"

#include <QAction>
#include <QBoxLayout>

#include <numeric>
#include <ranges>

namespace idemlab::ui {
namespace {

constexpr std::size_t mostRecordsListed = 50;
constexpr int mostRecordsInView = 4;
constexpr int mostFieldsInView = 14;

const std::optional<Row>& newest(const RowState& row) {
    return row.written ? row.written : row.committed;
}

/// What tells rows apart comes first, and then how far each has got.
std::vector<std::size_t> columnOrder(const Table& table) {
    std::vector<std::size_t> order(table.columns.size());
    std::iota(order.begin(), order.end(), 0);
    const auto rank = [&](std::size_t column) {
        const std::string& name = table.columns[column].name;
        const bool identifies = !table.indexes.empty() && table.indexes.front().columns.back() == column;
        return identifies ? 0 : name == "state" ? 1 : name == "status" ? 2 : 3;
    };
    std::ranges::stable_sort(order, {}, rank);
    return order;
}

TableCell cellOf(const Value& value, std::size_t characters) {
    if (value.isNull()) {
        return {"null", Ink::Muted};
    }
    const std::string text = value.isInt() ? std::to_string(value.asInt()) : value.asString();
    return {.text = qt(shortened(text, characters)), .tip = qt(shortened(text, 600))};
}

TableContent turn(const TableContent& content) {
    TableContent turned;
    for (qsizetype column = 0; column < content.headers.size() && !content.rows.empty(); ++column) {
        turned.rows.push_back({{content.headers[column], Ink::Muted}});
        for (const auto& row :
             content.rows | std::views::reverse | std::views::take(2) | std::views::reverse) {
            TableCell cell = row[column];
            cell.text = content.rows.size() == 1 && column != 2 && !cell.tip.isEmpty() ? cell.tip : cell.text;
            turned.rows.back().push_back(std::move(cell));
        }
    }
    return turned;
}

} // namespace

RecordsPanel::RecordsPanel(Player& player, int textPixels)
    : Card(tr("Records")), player_(player), textPixels_(textPixels),
      turned_(makeAction(this, "fields", tr("All fields"), {}, [this] { refresh(); })) {
    turned_->setCheckable(true);
    turned_->setToolTip(tr("List every field of the two newest records"));
    addTool(new ActionButton(turned_, "link"));
    connect(&player, &Player::changed, this, &RecordsPanel::refresh);
    refresh();
}

TableCell RecordsPanel::visibility(const RowState& row) const {
    TableCell cell{tr("everyone"), Ink::Muted, {}, false, tr("Committed.")};
    const QString writer = qt(row.writer);
    const auto inkOf = [&](const std::string& attempt) {
        return layout::clientInk(player_.cast().clientOfAttempt(attempt));
    };
    if (!row.writer.empty()) {
        cell.ink = inkOf(row.writer);
        cell.text = row.written ? tr("%1 only").arg(writer) : tr("all but %1").arg(writer);
        cell.tip = !row.written ? tr("%1 has deleted it, and has not committed.").arg(writer)
                   : row.committed
                       ? tr("%1 has changed it, and has not committed. Others see it as it was.").arg(writer)
                       : tr("%1 has inserted it, and has not committed. Others see no row.").arg(writer);
    } else if (!row.lockedBy.empty()) {
        cell.ink = inkOf(row.lockedBy.front());
        cell.text = tr("all; %1 locks it").arg(joined(row.lockedBy));
    } else if (!row.staleFor.empty()) {
        cell.ink = Ink::Warning;
        cell.text = tr("all but %1").arg(joined(row.staleFor));
    }
    if (!row.lockedBy.empty()) {
        cell.tip += " " + tr("Locked by %1.").arg(joined(row.lockedBy));
    }
    if (!row.staleFor.empty()) {
        cell.tip += " " + tr("The snapshot of %1 is older than this version.").arg(joined(row.staleFor));
    }
    return cell;
}

std::optional<Row> RecordsPanel::rowBefore(const RowState& row) const {
    const Trace& trace = player_.trace();
    for (std::size_t step = player_.playhead(); step-- > 0;) {
        for (const RowState& earlier : step == 0 ? trace.initialRows : trace.events[step - 1].rows) {
            if (earlier.table == row.table && earlier.id == row.id) {
                return newest(earlier);
            }
        }
    }
    return std::nullopt;
}

TableContent RecordsPanel::contentOf(std::size_t table) const {
    const Table& definition = player_.trace().schema.tables[table];
    const std::vector<std::size_t> order = columnOrder(definition);
    const auto visibilityAt = static_cast<qsizetype>(std::min<std::size_t>(2, order.size()));
    TableContent content;
    for (const std::size_t column : order) {
        content.headers << qt(definition.columns[column].name);
    }
    content.headers.insert(visibilityAt, tr("visible to"));
    const auto& rows = player_.snapshot().rows;
    const Event* event = player_.currentEvent();
    std::size_t newerThanTouched = 0;
    for (const auto& [id, row] : rows | std::views::reverse) {
        if (row.table != table || !newest(row)) {
            continue;
        }
        const bool touched = event != nullptr && std::ranges::count(event->rows, row) > 0;
        const std::optional<Row> before = touched ? rowBefore(row) : newest(row);
        std::vector<TableCell> cells;
        for (const std::size_t column : order) {
            const Value& value = (*newest(row))[column];
            cells.push_back(cellOf(value, cells.empty() ? 9 : 14));
            cells.back().fill =
                !before || (*before)[column] != value ? std::optional(Ink::WarningFill) : std::nullopt;
            cells.back().italic = !row.writer.empty();
        }
        const auto seen = cells.insert(cells.begin() + visibilityAt, visibility(row));
        seen->fill = touched ? std::optional(Ink::WarningFill) : std::nullopt;
        if (touched) {
            newerThanTouched = content.rows.size();
        }
        content.rows.push_back(std::move(cells));
        if (content.rows.size() == mostRecordsListed) {
            break;
        }
    }
    std::ranges::reverse(content.rows);
    content.rowInView = static_cast<int>(content.rows.size() - newerThanTouched) - 1;
    return content;
}

void RecordsPanel::refresh() {
    const auto& tables = player_.trace().schema.tables;
    while (tables_.size() < std::max<std::size_t>(tables.size(), 1)) {
        tables_.push_back(new CellTable(tr("Records"), 2, mostRecordsInView));
        tables_.back()->setObjectName("records");
        tables_.back()->setTextFont(textFont(textPixels_));
        body().addWidget(tables_.back());
    }
    for (std::size_t table = 0; table < tables_.size(); ++table) {
        const bool exists = table < tables.size();
        tables_[table]->setVisible(exists || table == 0);
        TableContent content = exists && !player_.seenBy() ? contentOf(table) : TableContent{};
        tables_[table]->setMostRows(turned_->isChecked() ? mostFieldsInView : mostRecordsInView);
        tables_[table]->setContent(turned_->isChecked() ? turn(content) : std::move(content));
        tables_[table]->setEmptyText(player_.seenBy() ? tr("A client cannot see the server's records.")
                                     : exists ? tr("The table “%1” is empty.").arg(qt(tables[table].name))
                                              : tr("This design stores nothing."));
    }
    const std::size_t count = player_.snapshot().rows.size();
    const StoreHealth health = player_.snapshot().store;
    setTitle(player_.seenBy()            ? tr("Records")
             : health != StoreHealth::Up ? tr("Records · store %1").arg(qt(healthTerm(nameOf(health))))
             : count > mostRecordsListed ? tr("Newest of %1 records").arg(count)
                                         : tr("Records"));
    turned_->setVisible(!tables.empty());
}

} // namespace idemlab::ui
