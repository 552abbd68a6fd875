#pragma once

#include "ui/theme/theme.h"

#include <QAbstractTableModel>
#include <QTableView>

#include <optional>

namespace idemlab::ui {

struct TableCell {
    QString text;
    Ink ink = Ink::Text;
    std::optional<Ink> fill;
    bool italic = false;
    QString tip; // the text itself, if empty
    bool operator==(const TableCell&) const = default;
};

struct TableContent {
    QStringList headers; // none for a table with no header
    std::vector<std::vector<TableCell>> rows;
    std::optional<int> rowInView; // for a table with more rows than it shows
    bool operator==(const TableContent&) const = default;
};

class CellModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setContent(TableContent content);
    [[nodiscard]] const TableContent& content() const { return content_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TableContent content_;
};

/// A quiet, read-only table that is as tall as its rows, within limits.
class CellTable : public QTableView {
    Q_OBJECT
public:
    CellTable(const QString& name, int leastRows, int mostRows);

    void setContent(TableContent content);
    [[nodiscard]] const TableContent& content() const { return model_.content(); }
    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    void setTextFont(const QFont& font);
    void setMostRows(int rows);

Q_SIGNALS:
    /// By a click or by Enter.
    void rowChosen(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void fit();

    CellModel model_;
    QString emptyText_;
    int leastRows_;
    int mostRows_;
};

} // namespace idemlab::ui
