#include "ui/timeline/transport_bar.h"

#include "ui/theme/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QSlider>

namespace idemlab::ui {

void showSentence(QLabel& label, const Sentence& sentence) {
    label.setTextFormat(Qt::RichText);
    label.setText("<b>" + qt(shortened(sentence.headline, 300)).toHtmlEscaped() + "</b> " +
                  qt(shortened(sentence.detail, 1200)).toHtmlEscaped());
    label.setToolTip(plainTip(qt(sentence.headline + " " + sentence.detail)));
}

TransportBar::TransportBar(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), slider_(new QSlider(Qt::Horizontal)),
      counter_(plainLabel({}, "muted")), sentence_(wrappedLabel()) {
    setLook(this, "bar");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 12, 4);
    const auto control = [&](const char* name, const QString& text, const QString& sign,
                             const QKeySequence& key, std::function<void()> run) {
        QAction* action = makeAction(this, name, text, key, std::move(run));
        action->setIconText(sign);
        action->setToolTip(QString(text).remove('&'));
        auto* button = new ActionButton(action);
        button->setKeyShown(false);
        button->setMinimumWidth(name == std::string_view("play") ? 60 : 36);
        row->addWidget(button);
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
    sentence_->setObjectName("sentence");
    sentence_->setFont(textFont(14));
    sentence_->setMinimumHeight(44);
    row->addSpacing(6);
    row->addWidget(slider_);
    row->addSpacing(6);
    row->addWidget(counter_);
    row->addWidget(sentence_, 1);

    ticker_.setInterval(700);
    connect(&ticker_, &QTimer::timeout, this, [this] { player_.stepBy(1); });
    connect(slider_, &QSlider::valueChanged, this, [this](int position) { player_.setPosition(position); });
    connect(&player, &Player::changed, this, &TransportBar::refresh);
    refresh();
}

void TransportBar::hideSentence() {
    sentence_->hide();
    slider_->setMaximumWidth(QWIDGETSIZE_MAX);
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
    showSentence(*sentence_, player_.sentence());
    // Stepping never moves the timeline's lower edge; only an explanation may take more lines.
    sentence_->setMaximumHeight(player_.litSteps().empty() ? 44 : 130);
    const bool fits = sentence_->heightForWidth(sentence_->width()) <= sentence_->maximumHeight();
    sentence_->setAlignment(Qt::AlignLeft | (fits ? Qt::AlignVCenter : Qt::AlignTop));
}

} // namespace idemlab::ui
