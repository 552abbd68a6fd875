#include "ui/search/orderings_chart.h"

#include "core/trace/terms.h"

#include <QLocale>
#include <QPainter>

namespace idemlab::ui {
namespace {

constexpr int headingHeight = 22;
constexpr int barPitch = 19;

QString percent(double fraction) {
    if (fraction < 0.0001 || (fraction > 0.999 && fraction < 1)) {
        return fraction < 0.5 ? "<" + QLocale().toString(0.01) + "%" : ">" + QLocale().toString(99.9) + "%";
    }
    return QLocale().toString(fraction * 100, 'g', fraction < 0.01 ? 2 : 3) + "%";
}

QString footnote() {
    return OrderingsChart::tr("These are the orders of steps within the search's bounds. A test that tries a "
                              "few of them, like a sample, can miss a rare one.");
}

} // namespace

OrderingsChart::OrderingsChart(const VerdictCard& search) : search_(search) {
    setObjectName("orderings");
    setAccessibleName(tr("Orderings by their number of effects"));
    setToolTip(footnote());
    connect(&search, &VerdictCard::questionChanged, this, &OrderingsChart::recount);
}

void OrderingsChart::showEvent(QShowEvent* /*event*/) {
    recount();
}

void OrderingsChart::recount() {
    if (!isVisible() || (counted_ == search_.question() && !heading_.isEmpty())) {
        return;
    }
    counted_ = search_.question();
    background_.stop();
    setChart(counted_ ? tr("Counting…") : tr("Nothing to count for now."), {});
    if (!counted_) {
        return;
    }
    background_.start([this, question = *counted_](const std::stop_token& stop) {
        const SearchOptions options{.bounds = question.choices.bounds,
                                    .onProgress = [&](std::int64_t) { return !stop.stop_requested(); }};
        return [this, question, orderings = divideOrderings(question.cast, *question.design, options)] {
            orderings ? setOrderings(*orderings, question.cast) : setChart(qt(orderings.error().message), {});
        };
    });
}

void OrderingsChart::setOrderings(const Orderings& orderings, const Scenario& cast) {
    const auto operationOf = [](const Intent& intent) {
        return findRoute(intent.method, intent.path).value().operation;
    };
    const bool charges = std::ranges::all_of(
        cast.intents, [&](const Intent& intent) { return operationOf(intent) == Operation::Charge; });
    const bool mayRepeat = std::ranges::any_of(
        cast.intents, [&](const Intent& intent) { return isIdempotentByNature(operationOf(intent)); });
    std::vector<Bar> bars;
    for (const auto& [effects, count] : orderings.byEffects) {
        const bool tooMany = !mayRepeat && effects > std::ssize(cast.intents);
        bars.push_back({qt(charges ? countedEffects(effects, Operation::Charge)
                                   : translate("Measure", "%n effect(s)", nullptr, effects).text()) +
                            (tooMany ? " ✗" : ""),
                        percent(count / orderings.total), count / orderings.total, tooMany});
    }
    const bool huge = orderings.total >= 1e12;
    const QString total = QLocale().toString(orderings.total, huge ? 'e' : 'f', huge ? 1 : 0);
    setChart(orderings.counted ? tr("Counted: all %1 orderings").arg(total)
                               : tr("Sampled: %1 random runs").arg(total),
             std::move(bars));
}

void OrderingsChart::setChart(const QString& heading, std::vector<Bar> bars) {
    heading_ = heading;
    bars_ = std::move(bars);
    QStringList words{heading};
    for (const Bar& bar : bars_) {
        words << bar.label + ": " + bar.share;
    }
    setAccessibleDescription(words.join('\n'));
    setMinimumHeight(headingHeight + barPitch * static_cast<int>(std::min<std::size_t>(bars_.size(), 12)));
    update();
}

void OrderingsChart::paintEvent(QPaintEvent* /*event*/) {
    constexpr int labelWidth = 82;
    constexpr int shareWidth = 50;
    QPainter painter(this);
    painter.fillRect(rect(), colour(Ink::Paper));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(textFont(12));
    painter.setPen(colour(Ink::Muted));
    painter.drawText(rect().adjusted(0, 4, 0, 0), Qt::TextWordWrap, heading_);
    QRectF row(0, headingHeight, width(), barPitch);
    for (const Bar& bar : bars_) {
        const QRectF track = row.adjusted(labelWidth, 5, -shareWidth, -5);
        painter.fillRect(track, colour(Ink::Pill));
        painter.fillRect(
            QRectF(track.topLeft(), QSizeF(std::max(2.0, track.width() * bar.fraction), track.height())),
            colour(bar.tooMany ? Ink::Bad : accent));
        painter.setPen(colour(bar.tooMany ? Ink::Bad : Ink::Text));
        painter.drawText(row, Qt::AlignVCenter, bar.label);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, bar.share);
        row.translate(0, barPitch);
    }
    const QRectF rest(0, row.top() + 6, width(), height() - row.top() - 6);
    if (!bars_.empty() && rest.contains(painter.boundingRect(rest, Qt::TextWordWrap, footnote()))) {
        painter.setPen(colour(Ink::Muted));
        painter.drawText(rest, Qt::TextWordWrap, footnote());
    }
}

} // namespace idemlab::ui
