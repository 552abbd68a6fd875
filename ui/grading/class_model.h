#pragma once

#include "core/course/grading/gradebook.h"

#include <QAbstractTableModel>

namespace idemlab::ui {

/// A gradebook as a table: a row for each submission, and a column for each part.
class ClassModel : public QAbstractTableModel {
    Q_OBJECT
public:
    /// Sorts scores as numbers, and parts that wait for a mark first.
    static constexpr int sortRole = Qt::UserRole;

    [[nodiscard]] const grading::Gradebook& book() const { return book_; }
    [[nodiscard]] const grading::Standing& standingAt(int row) const;
    /// The part that a column shows, if it shows one.
    [[nodiscard]] std::optional<exercise::Part> partAt(int column) const;

    void setBook(grading::Gradebook book);
    void setMarks(grading::Marks marks);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Cell;
    [[nodiscard]] Cell cellAt(const QModelIndex& index) const;

    grading::Gradebook book_;
    std::vector<grading::Standing> standings_;
};

} // namespace idemlab::ui
