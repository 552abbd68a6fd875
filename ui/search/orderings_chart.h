#pragma once

#include "core/search/orderings.h"
#include "ui/search/verdict_card.h"

namespace idemlab::ui {

/// How the orderings within the search's bounds divide by their number of effects.
class OrderingsChart : public QWidget {
    Q_OBJECT
public:
    explicit OrderingsChart(const VerdictCard& search);

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        QString label;
        QString share;
        double fraction = 0;
        bool tooMany = false;
    };

    void recount();
    void setOrderings(const Orderings& orderings, const Scenario& cast);
    void setChart(const QString& heading, std::vector<Bar> bars);

    const VerdictCard& search_;
    std::optional<Question> counted_;
    BackgroundJob background_;
    QString heading_;
    std::vector<Bar> bars_;
};

} // namespace idemlab::ui
