#include "ui/panels/effects_chart.h"

#include "ui/panels/outcome_panel.h"

#include <QChartView>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace idemlab::ui {
namespace {

/// A count over time, as the corners of a staircase.
class Staircase {
public:
    void reach(std::size_t step, const std::map<Operation, Tally>& tallies) {
        const double count = static_cast<double>(totalOf(tallies));
        const auto x = static_cast<double>(step);
        const double before = points.back().y();
        if (points.size() > 1 && points[points.size() - 2].y() == before) {
            points.removeLast();
        }
        points << QPointF(x, before);
        if (count != before) {
            points << QPointF(x, count);
        }
    }

    QList<QPointF> points{{0, 0}};
};

class EffectsChart : public QChartView {
    Q_DECLARE_TR_FUNCTIONS(EffectsChart)
public:
    explicit EffectsChart(Player& player) : player_(player) {
        setObjectName("chart");
        setAccessibleName(tr("Effects over time"));
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setRenderHint(QPainter::Antialiasing);
        chart()->legend()->hide();
        chart()->setBackgroundVisible(false);
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->addAxis(steps_, Qt::AlignBottom);
        chart()->addAxis(counts_, Qt::AlignLeft);
        // Their labels and rules are drawn here: the library misplaces those of a padded range.
        steps_->hide();
        counts_->hide();
        for (QLineSeries* series : {intended_, performed_}) {
            chart()->addSeries(series);
            series->attachAxis(steps_);
            series->attachAxis(counts_);
        }
        connect(&player, &Player::traceChanged, this, [this] { plot(); });
        connect(&player, &Player::changed, this, [this] { viewport()->update(); });
    }

    [[nodiscard]] QSize sizeHint() const override { return {200, 110}; }

protected:
    void showEvent(QShowEvent* event) override {
        QChartView::showEvent(event);
        plot();
    }

    void changeEvent(QEvent* event) override {
        QChartView::changeEvent(event);
        if (event->type() == QEvent::StyleChange) {
            plot();
        }
    }

    void resizeEvent(QResizeEvent* event) override {
        QChartView::resizeEvent(event);
        chart()->setPlotArea(QRectF(rect()).adjusted(30, 8, -6, -20));
    }

    void drawBackground(QPainter* painter, const QRectF& exposed) override {
        const QRectF area = chart()->plotArea();
        const int top = static_cast<int>(counts_->max());
        painter->fillRect(exposed, colour(Ink::Paper));
        painter->setFont(textFont(11));
        painter->setPen(colour(Ink::Muted));
        for (int count = 0; count <= top; count += top / 4 + 1) {
            const int y = qRound(chart()->mapToPosition(QPointF(0, count)).y());
            painter->fillRect(QRectF(area.left(), y, area.width(), 1), colour(Ink::Pill));
            painter->drawText(QRectF(0, y - 8, area.left() - 5, 16), Qt::AlignRight | Qt::AlignVCenter,
                              QString::number(count));
        }
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override {
        const QRectF area = chart()->plotArea();
        painter->setFont(textFont(11));
        painter->setPen(colour(Ink::Muted));
        if (player_.concealed()) {
            painter->fillRect(sceneRect(), colour(Ink::Paper));
            painter->drawText(sceneRect(), Qt::AlignCenter, tr("Hidden for now."));
            return;
        }
        const QRectF key(area.left(), area.bottom() + 4, area.width(), 16);
        painter->drawText(key, Qt::AlignRight, tr("step %1").arg(player_.playhead()));
        painter->drawText(key, Qt::AlignLeft, tr("- - intended"));
        const double x = chart()->mapToPosition({static_cast<double>(player_.playhead()), 0}).x();
        painter->drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
        painter->setPen(performed_->color());
        painter->drawText(key.adjusted(76, 0, 0, 0), Qt::AlignLeft, tr("— performed"));
    }

private:
    void plot() {
        if (!isVisible()) {
            return;
        }
        // More corners than the plot has room for would only slow down scrubbing.
        constexpr std::size_t mostSamples = 80;
        const std::size_t steps = player_.trace().events.size();
        const std::size_t samples = std::min(steps, mostSamples);
        Staircase intended;
        Staircase performed;
        for (std::size_t sample = 1; sample <= samples; ++sample) {
            const std::size_t step = sample * steps / samples;
            intended.reach(step, player_.playback().intendedAfter(step));
            performed.reach(step, player_.playback().performedAfter(step));
        }
        const bool tooMany = std::ranges::any_of(player_.trace().events, [](const Event& event) {
            return std::ranges::count(event.violations, Property::Once, &Violation::property) > 0;
        });
        const double top = std::max({2.0, intended.points.back().y(), performed.points.back().y()});
        steps_->setRange(0, static_cast<double>(std::max<std::size_t>(steps, 1)));
        counts_->setRange(-top * 0.06, top * 1.06);
        intended_->setPen(QPen(colour(Ink::Muted), 1.5, Qt::DashLine));
        performed_->setPen(QPen(colour(tooMany ? Ink::Bad : Ink::Good), 2.5));
        intended_->replace(intended.points);
        performed_->replace(performed.points);
        viewport()->update();
    }

    Player& player_;
    QValueAxis* steps_ = new QValueAxis;
    QValueAxis* counts_ = new QValueAxis;
    QLineSeries* intended_ = new QLineSeries;
    QLineSeries* performed_ = new QLineSeries;
};

} // namespace

QWidget* makeEffectsChart(Player& player) {
    return new EffectsChart(player);
}

} // namespace idemlab::ui
