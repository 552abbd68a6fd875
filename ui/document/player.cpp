#include "ui/document/player.h"

#include <algorithm>
#include <ranges>

namespace idemlab::ui {

Player::Player(QObject* parent) : QObject(parent) {
    show(std::make_shared<Trace>());
}

void Player::show(std::shared_ptr<const Trace> trace, std::optional<std::size_t> playhead) {
    playback_.emplace(*trace);
    trace_ = std::move(trace);
    review(playhead.value_or(trace_->events.size()));
}

void Player::grew() {
    review(playhead_ == knownSteps_ ? trace_->events.size() : playhead_);
}

void Player::review(std::size_t playhead) {
    knownSteps_ = trace_->events.size();
    cast_ = layout::Cast(*trace_);
    if (seenBy_ && std::ranges::count(cast_.clients(), *seenBy_, &layout::Actor::name) == 0) {
        seenBy_.reset();
    }
    seen_.clear();
    for (std::size_t step = 0; seenBy_ && step < knownSteps_; ++step) {
        if (layout::isSeenBy(trace_->events[step], *seenBy_)) {
            seen_.push_back(step);
        }
    }
    seek(playhead);
    Q_EMIT traceChanged();
    Q_EMIT changed();
}

void Player::seek(std::size_t steps) {
    playhead_ = std::min({steps, knownSteps_, limit_.value_or(steps)});
    snapshot_ = &playback_->seek(playhead_);
    lit_.clear();
}

void Player::setPlayhead(std::size_t steps) {
    if (steps != playhead_ || !lit_.empty()) {
        seek(steps);
        Q_EMIT changed();
    }
}

const Event* Player::currentEvent() const {
    const std::size_t at = position();
    return at == 0 ? nullptr : &trace_->events[seenBy_ ? seen_[at - 1] : at - 1];
}

std::size_t Player::position() const {
    return seenBy_ ? static_cast<std::size_t>(std::ranges::lower_bound(seen_, playhead_) - seen_.begin())
                   : playhead_;
}

std::size_t Player::lastPosition() const {
    const std::size_t last = std::min(knownSteps_, limit_.value_or(knownSteps_));
    return seenBy_ ? static_cast<std::size_t>(std::ranges::lower_bound(seen_, last) - seen_.begin()) : last;
}

void Player::setPosition(std::size_t position) {
    if (seenBy_ && position > 0) {
        setPlayhead(position >= seen_.size() ? knownSteps_ : seen_[position - 1] + 1);
    } else {
        setPlayhead(position);
    }
}

void Player::stepBy(int steps) {
    setPosition(static_cast<std::size_t>(std::max<long>(0, static_cast<long>(position()) + steps)));
}

void Player::setOutcomeHidden(bool hidden) {
    outcomeHidden_ = hidden;
    review(playhead_);
}

void Player::setLimit(std::optional<std::size_t> steps) {
    limit_ = steps;
    review(playhead_);
}

void Player::setSeenBy(std::optional<std::string> client) {
    seenBy_ = std::move(client);
    review(playhead_);
}

void Player::explain(std::size_t step) {
    seek(step + 1);
    if (playhead_ == step + 1 && !concealed()) {
        lit_ = causalPast(*trace_, step);
    }
    Q_EMIT changed();
}

void Player::stopExplaining() {
    setPlayhead(playhead_);
}

Sentence Player::sentence() const {
    const Event* event = currentEvent();
    if (event == nullptr) {
        return {tr("Nothing has happened yet.").toStdString(),
                knownSteps_ > 0 ? tr("Step on to send the first request.").toStdString() : ""};
    }
    return sentenceAt(static_cast<std::size_t>(event - trace_->events.data()));
}

Sentence Player::sentenceAt(std::size_t step) const {
    const Event* event = &trace_->events[step];
    if (concealed()) {
        // The full sentence draws on the ledger and on the verdict.
        if (event->kind == EventKind::Note) {
            return {event->direction ? event->text : tr("The run is over.").toStdString(), {}};
        }
        if (seenBy_) {
            return {describeStep(*trace_, step).headline,
                    tr("That is all that %1 can know.").arg(seenBy_->c_str()).toStdString()};
        }
        if (!event->violations.empty()) {
            return {(event->attempt.empty() ? "" : event->attempt + ": ") + stepLabel(*event) + ".", {}};
        }
    }
    Sentence sentence = describeStep(*trace_, step);
    if (atEnd() && event == currentEvent() && event->kind == EventKind::Note && sentence.detail.empty() &&
        !concealed() && !trace_->live) {
        sentence.detail = outcome();
    }
    return sentence;
}

std::string Player::outcome() const {
    if (snapshot_->brokenAt.empty()) {
        return tr("Nothing went wrong in this order of steps.").toStdString();
    }
    const std::size_t step = std::ranges::min(snapshot_->brokenAt | std::views::values);
    return tr("It went wrong at step %1:").arg(step + 1).toStdString() + " " +
           trace_->events[step].violations.front().reason;
}

} // namespace idemlab::ui
