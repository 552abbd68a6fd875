#include "ui/grading/class_model.h"

#include "ui/exercise/pieces.h"

namespace idemlab::ui {
namespace {

constexpr int columnsBeforeParts = 2; // name and ID
constexpr int columnsAfterParts = 2;  // score and notes

} // namespace

struct ClassModel::Cell {
    QString text;
    Ink ink = Ink::Text;
    std::optional<double> number;
};

const grading::Standing& ClassModel::standingAt(int row) const {
    return standings_.at(static_cast<std::size_t>(row));
}

std::optional<exercise::Part> ClassModel::partAt(int column) const {
    const std::vector<exercise::Part> parts = book_.parts();
    const int position = column - columnsBeforeParts;
    return position >= 0 && position < std::ssize(parts) ? std::optional(parts[position]) : std::nullopt;
}

void ClassModel::setBook(grading::Gradebook book) {
    beginResetModel();
    book_ = std::move(book);
    standings_ = book_.standings();
    endResetModel();
}

void ClassModel::setMarks(grading::Marks marks) {
    book_.marks = std::move(marks);
    standings_ = book_.standings();
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int ClassModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(standings_.size());
}

int ClassModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0
                            : columnsBeforeParts + static_cast<int>(book_.parts().size()) + columnsAfterParts;
}

ClassModel::Cell ClassModel::cellAt(const QModelIndex& index) const {
    const grading::Standing& standing = standingAt(index.row());
    const grading::Result& result = *standing.result;
    if (index.column() < columnsBeforeParts) {
        return {qt(index.column() == 0 ? result.name : result.studentId)};
    }
    if (const auto part = partAt(index.column())) {
        const exercise::PartGrade* const graded = standing.grade.find(*part);
        const QString text = qt(grading::scoreText(standing, *part));
        if (graded == nullptr || graded->open) {
            return {graded == nullptr ? text : tr("to mark"), graded == nullptr ? Ink::Muted : accent,
                    graded == nullptr ? -1 : -2};
        }
        return {text + (standing.isMarked(*part) ? " ✎" : ""), graded->earnedAll() ? Ink::Text : Ink::Bad,
                graded->score};
    }
    if (index.column() < columnCount() - 1) {
        return {pointsText(standing.grade.score(), standing.grade.maxScore()), Ink::Text,
                standing.grade.score()};
    }
    if (!result.error.empty()) {
        return {tr("Not graded: %1").arg(qt(result.error)).simplified(), Ink::Bad};
    }
    return {standing.flags.empty() ? "" : "⚑ " + joined(standing.flags), Ink::Muted};
}

QVariant ClassModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Cell cell = cellAt(index);
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::ToolTipRole: return cell.number ? QVariant() : plainTip(cell.text);
    case Qt::ForegroundRole: return colour(cell.ink);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (cell.number ? Qt::AlignHCenter : Qt::AlignLeft)).toInt();
    case sortRole: return cell.number ? QVariant(*cell.number) : QVariant(cell.text.toLower());
    default: return {};
    }
}

QVariant ClassModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const auto part = partAt(section);
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        const bool isText = section < columnsBeforeParts || section == columnCount() - 1;
        return (Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignHCenter)).toInt();
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    const QStringList others{tr("Name"), tr("ID"), tr("Score"), tr("Flags")};
    return part ? shortTitleOf(*part)
                : others.value(section < columnsBeforeParts ? section
                                                            : section - columnCount() + others.size());
}

} // namespace idemlab::ui
