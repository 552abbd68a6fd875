#include "ui/panels/outcome_panel.h"

#include "core/trace/terms.h"

#include <QGridLayout>
#include <QLabel>

#include <set>

namespace idemlab::ui {
namespace {

using Tallies = std::map<Operation, Tally>;

QString amountsOf(const Tallies& tallies, bool named) {
    QStringList lines;
    for (const auto& [operation, tally] : tallies) {
        QStringList parts;
        if (named) {
            parts << qt(countedEffects(tally.count, operation));
        }
        for (const auto& [currency, amount] : tally.amounts) {
            parts << qt(formatMoney(amount, currency));
        }
        lines << parts.join(", ");
    }
    return lines.isEmpty() ? "–" : lines.join('\n');
}

} // namespace

std::int64_t totalOf(const Tallies& tallies) {
    std::int64_t total = 0;
    for (const auto& [operation, tally] : tallies) {
        total += operation == Operation::Read ? 0 : tally.count;
    }
    return total;
}

QString titlesOf(PropertySet properties) {
    QStringList titles;
    for (const Property property : properties.list()) {
        titles << qt(titleOf(property));
    }
    return titles.join(", ");
}

OutcomePanel::OutcomePanel(Player& player, int textPixels)
    : Card({}), player_(player), alarm_(plainLabel({}, "bad")) {
    setObjectName("outcome");
    setAccessibleName(tr("Outcome"));
    setFocusPolicy(Qt::TabFocus);
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    body().addLayout(grid);
    for (const auto& [figure, name] :
         {std::pair(&intended_, "intended"), std::pair(&performed_, "performed")}) {
        *figure = {plainLabel(tr("INTENDED"), "heading"), plainLabel(), wrappedLabel({}, "muted")};
        figure->count->setObjectName(name);
        figure->count->setFont(textFont(textPixels * 9 / 4, QFont::Bold));
        figure->amount->setObjectName(name + QString("Amount"));
        figure->amount->setFont(textFont(textPixels));
        const int column = figure == &intended_ ? 0 : 2;
        grid->addWidget(figure->heading, 0, column, 1, 2);
        grid->addWidget(figure->count, 1, column);
        grid->addWidget(figure->amount, 2, column, 1, 2, Qt::AlignTop);
        grid->setColumnStretch(column + 1, figure == &intended_ ? 3 : 4);
    }
    alarm_->setObjectName("alarm");
    alarm_->setFont(textFont(textPixels));
    alarm_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid->addWidget(alarm_, 1, 3);
    connect(&player, &Player::changed, this, &OutcomePanel::refresh);
    refresh();
}

void OutcomePanel::refresh() {
    const Snapshot& snapshot = player_.snapshot();
    std::set<Operation> operations;
    for (const TraceIntent& intent : player_.trace().intents) {
        operations.insert(intent.request.operation);
    }
    for (const auto& [operation, tally] : snapshot.performed) {
        operations.insert(operation);
    }
    const bool onlyCharges = operations.empty() || operations == std::set{Operation::Charge};
    const bool hidden = player_.concealed();
    const bool tooMany = !hidden && snapshot.brokenAt.contains(Property::Once);
    intended_.count->setText(QString::number(totalOf(snapshot.intended)));
    intended_.amount->setText(amountsOf(snapshot.intended, !onlyCharges));
    performed_.heading->setText(onlyCharges ? tr("CHARGED") : tr("PERFORMED"));
    performed_.count->setText(hidden ? "?" : QString::number(totalOf(snapshot.performed)));
    // Two intents under one key break the property too, though the counts agree.
    alarm_->setText(!tooMany                                                   ? QString()
                    : totalOf(snapshot.performed) > totalOf(snapshot.intended) ? tr("✗ too many")
                                                                               : tr("✗ a repeat"));
    performed_.amount->setText(hidden ? tr("hidden") : amountsOf(snapshot.performed, !onlyCharges));
    setLook(performed_.count, tooMany ? "bad" : "");
    setLook(performed_.amount, tooMany ? "bad" : "muted");
    QStringList spoken;
    for (const Figure& figure : {intended_, performed_}) {
        figure.count->setAccessibleName(figure.heading->text().toLower() + " " + figure.count->text());
        spoken << figure.count->accessibleName() + ", " + figure.amount->text();
    }
    setAccessibleDescription((spoken << alarm_->text()).join(". ").trimmed());
}

} // namespace idemlab::ui
