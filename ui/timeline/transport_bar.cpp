#include "ui/timeline/transport_bar.h"

#include "ui/theme/announcer.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/timeline_view.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyle>

namespace idemlab::ui {

namespace {

/// A click goes straight to its place, as in a media player.
class Scrubber : public QSlider {
public:
    Scrubber() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr int handle = 14;
        if (event->buttons().testFlag(Qt::LeftButton)) {
            setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - handle / 2,
                                                     width() - handle));
        }
    }
};

} // namespace

TransportBar::TransportBar(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), slider_(new Scrubber), counter_(plainLabel({}, "muted")),
      sentence_(new FittedText("sentence", Qt::AlignVCenter)), story_(wrappedLabel({}, "notice")),
      row_(new QHBoxLayout) {
    setLook(this, "bar");
    story_->setObjectName("story");
    story_->setTextFormat(Qt::RichText);
    story_->setFont(textFont(12));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 4, 12, 4);
    column->setSpacing(4);
    column->addWidget(story_);
    column->addLayout(row_);
    row_->setSpacing(6);
    const auto control = [&](const char* name, const QString& text, const QString& sign,
                             const QKeySequence& key, std::function<void()> run) {
        QAction* action = makeAction(this, name, text, key, [this, run = std::move(run)] {
            run();
            // A timeline with the focus speaks for itself.
            if (qobject_cast<TimelineView*>(QApplication::focusWidget()) == nullptr) {
                const auto [headline, detail] = player_.sentence();
                announce(*this, counter_->text() + ". " + qt(headline + " " + detail));
            }
        });
        action->setIconText(sign);
        action->setToolTip(QString(text).remove('&'));
        auto* button = new ActionButton(action);
        button->setKeyShown(false);
        button->setMinimumWidth(name == std::string_view("play") ? 60 : 36);
        row_->addWidget(button);
        controls_.append(action);
        return action;
    };
    control("first", tr("Go to the &start"), "|◀", {}, [this] { player_.setPosition(0); });
    control("back", tr("Step &back"), "◀", Qt::Key_F7, [this] { player_.stepBy(-1); });
    play_ = control("play", tr("&Play or pause"), tr("Play"), Qt::Key_F9, [this] { togglePlaying(); });
    control("forward", tr("Step &on"), "▶", Qt::Key_F8, [this] { player_.stepBy(1); });
    control("last", tr("Go to the &end"), "▶|", {}, [this] { player_.setPosition(player_.lastPosition()); });

    slider_->setObjectName("playhead");
    slider_->setAccessibleName(tr("Playhead"));
    slider_->setFixedWidth(140);
    slider_->setFocusPolicy(Qt::TabFocus);
    counter_->setObjectName("counter");
    counter_->setMinimumWidth(100);
    sentence_->setFixedHeight(44);
    row_->addSpacing(6);
    row_->addWidget(slider_);
    row_->addSpacing(6);
    row_->addWidget(counter_);
    row_->addWidget(sentence_, 1);

    ticker_.setInterval(700);
    connect(&ticker_, &QTimer::timeout, this, [this] { player_.stepBy(1); });
    connect(slider_, &QSlider::valueChanged, this, [this](int position) { player_.setPosition(position); });
    connect(&player, &Player::changed, this, &TransportBar::refresh);
    refresh();
}

void TransportBar::replaceSentence(QWidget* replacement) {
    sentence_->hide();
    slider_->setMaximumWidth(QWIDGETSIZE_MAX);
    row_->addWidget(replacement);
    setMinimumHeight(52);
}

void TransportBar::togglePlaying() {
    if (ticker_.isActive()) {
        ticker_.stop();
    } else {
        if (player_.position() == player_.lastPosition()) {
            player_.setPosition(0);
        }
        ticker_.start();
        player_.stepBy(1);
    }
    refresh();
}

void TransportBar::refresh() {
    const std::size_t position = player_.position();
    const std::size_t last = player_.lastPosition();
    if (position == last) {
        ticker_.stop();
    }
    play_->setIconText(ticker_.isActive() ? tr("Pause") : tr("Play"));
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, static_cast<int>(last));
    slider_->setValue(static_cast<int>(position));
    // The length of a run hints at how it ends.
    counter_->setText(player_.outcomeHidden() ? tr("Step %1").arg(position)
                                              : tr("Step %1 of %2").arg(position).arg(last));
    sentence_->setSentence(player_.sentence());

    story_->setVisible(!player_.litSteps().empty());
    if (!player_.litSteps().empty()) {
        tellStory();
    }
}

void TransportBar::tellStory() {
    // The step itself has the sentence below.
    QStringList lines;
    std::ranges::transform(storyBefore(player_.trace(), player_.playhead() - 1), std::back_inserter(lines),
                           qt);
    const qsizetype columns = std::clamp(width() / 470, 1, 4);
    const qsizetype rows = (lines.size() + columns - 1) / columns;
    QString cells;
    for (qsizetype column = 0; column < columns; ++column) {
        cells += QString("<td width='%1%'>").arg(100 / columns);
        QStringList own = lines.mid(column * rows, rows);
        for (QString& line : own) {
            line = line.left(200).toHtmlEscaped();
        }
        cells += own.join("<br>") + "</td>";
    }
    const QString heading =
        lines.isEmpty() ? tr("No earlier step brought step %1 about.") : tr("What led to step %1");
    story_->setText("<b>" + heading.arg(player_.playhead()) + "</b> · " + tr("Escape closes this") +
                    "<table width='100%'><tr>" + cells + "</tr></table>");
    announce(*this, heading.arg(player_.playhead()) + "\n" + lines.join('\n'));
    // Left to itself, a wrapped label asks for the height that it would need in a narrow column.
    story_->setMinimumHeight(0);
    story_->setFixedHeight(std::min(story_->heightForWidth(width() - 24), 180));
}

} // namespace idemlab::ui
