#pragma once

#include "core/export/layout/cast.h"
#include "core/trace/playback.h"
#include "core/trace/sentences.h"

#include <QObject>

namespace idemlab::ui {

/// A trace and a playhead. The timeline, the transport bar and the panels read nothing else.
class Player : public QObject {
    Q_OBJECT
public:
    explicit Player(QObject* parent = nullptr);

    /// With no playhead given, it goes to the end.
    void show(std::shared_ptr<const Trace> trace, std::optional<std::size_t> playhead = {});
    /// The trace's owner has appended to it. A playhead at the end stays at the end.
    void grew();

    [[nodiscard]] const Trace& trace() const { return *trace_; }
    [[nodiscard]] const std::shared_ptr<const Trace>& sharedTrace() const { return trace_; }
    [[nodiscard]] const layout::Cast& cast() const { return cast_; }
    [[nodiscard]] const Playback& playback() const { return *playback_; }
    [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }

    /// How many steps have been played.
    [[nodiscard]] std::size_t playhead() const { return playhead_; }
    void setPlayhead(std::size_t steps);
    [[nodiscard]] bool atEnd() const { return playhead_ == trace_->events.size(); }
    /// The step just played, which is also the selected one; null before the first.
    [[nodiscard]] const Event* currentEvent() const;

    /// The playhead counted in steps that can be seen, which differs in a client's view.
    [[nodiscard]] std::size_t position() const;
    [[nodiscard]] std::size_t lastPosition() const;
    void setPosition(std::size_t position);
    void stepBy(int steps);

    /// While a prediction is open: no later steps, counts, chart or verdict.
    void setOutcomeHidden(bool hidden);
    [[nodiscard]] bool outcomeHidden() const { return outcomeHidden_; }
    /// Keeps the playhead from passing this many steps.
    void setLimit(std::optional<std::size_t> steps);

    /// Shows only what one client can know.
    void setSeenBy(std::optional<std::string> client);
    [[nodiscard]] const std::optional<std::string>& seenBy() const { return seenBy_; }
    /// Whether, for either reason, nothing may tell how the run turns out.
    [[nodiscard]] bool concealed() const { return outcomeHidden_ || seenBy_; }

    /// Moves to the step and lights the steps that caused it, until the playhead moves again.
    void explain(std::size_t step);
    void stopExplaining();
    /// In order; empty unless a step is being explained.
    [[nodiscard]] const std::vector<std::size_t>& litSteps() const { return lit_; }

    /// Words for the current step. Those for the last one also say how the run turned out.
    [[nodiscard]] Sentence sentence() const;
    /// The same for any step that can be seen.
    [[nodiscard]] Sentence sentenceAt(std::size_t step) const;

Q_SIGNALS:
    /// The trace, or how much of it may be shown. changed() follows.
    void traceChanged();
    /// Anything at all.
    void changed();

private:
    void review(std::size_t playhead);
    void seek(std::size_t steps);
    [[nodiscard]] std::string outcome() const;

    std::shared_ptr<const Trace> trace_;
    std::optional<Playback> playback_;
    const Snapshot* snapshot_ = nullptr;
    layout::Cast cast_;
    std::size_t playhead_ = 0;
    std::size_t knownSteps_ = 0;
    std::optional<std::size_t> limit_;
    bool outcomeHidden_ = false;
    std::optional<std::string> seenBy_;
    std::vector<std::size_t> seen_;
    std::vector<std::size_t> lit_;
};

} // namespace idemlab::ui
