#pragma once

#include "core/course/exercise/grade.h"
#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QScrollArea>
#include <QVBoxLayout>

namespace idemlab::ui {

/// A column with no margins, whose content is replaced whole.
class Pile : public QWidget {
public:
    explicit Pile(int spacing = 8);

    void add(QWidget* widget) { column_->addWidget(widget); }
    /// The first one takes the spare width.
    void addRow(std::initializer_list<QWidget*> widgets);
    /// Safe to call from a signal of something inside.
    void clear();

private:
    QVBoxLayout* column_;
};

/// Scrolls up and down only, with the content at its top.
[[nodiscard]] QScrollArea* scrolling(QWidget* content);

[[nodiscard]] QPushButton* makeButton(const QString& name, const QString& text, const char* look,
                                      std::function<void()> run);

/// A list that calls `choose` with the data of the item that the user picks. It ignores the wheel, which
/// would otherwise change answers as a form scrolls by.
class ChoiceList : public QComboBox {
public:
    static constexpr int pixels = 170;

    struct Item {
        QString text;
        QVariant data;
    };

    /// A `current` value that is not among the items is added to them.
    ChoiceList(const QString& name, const QString& spokenName, const QList<Item>& items,
               const QVariant& current, const std::function<void(const QVariant&)>& choose);

protected:
    void wheelEvent(QWheelEvent* event) override;
};

/// Adds each remark, with a link to its run. The links are named `name`, a colon and a number from 1.
void addRemarks(Pile& pile, const QString& name, const std::vector<exercise::Remark>& remarks,
                const std::function<void(const Scenario&)>& open);

/// Such as "13.3/20".
[[nodiscard]] QString pointsText(double score, double maxScore);
/// One word, for a tab or a column.
[[nodiscard]] QString shortTitleOf(exercise::Part part);

} // namespace idemlab::ui
