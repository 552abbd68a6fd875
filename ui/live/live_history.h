#pragma once

#include "core/trace/trace.h"

namespace idemlab::ui {

inline constexpr std::size_t maxLiveSteps = 3000;
inline constexpr std::size_t maxEarlierLiveRows = 200;

/// The newest steps of a live server, as a trace that stays within a fixed size.
class LiveHistory {
public:
    /// `heading` is a trace with no events.
    explicit LiveHistory(Trace heading = {});

    /// `last` is the server's number for the last of the events. When older steps have to go, trace() becomes
    /// a new object, and this gives how many went.
    std::size_t append(std::vector<Event> events, std::size_t last, std::int64_t startTime);

    [[nodiscard]] std::shared_ptr<const Trace> trace() const { return trace_; }
    [[nodiscard]] std::size_t lastStep() const { return firstStep_ + trace_->events.size(); }
    [[nodiscard]] bool isWhole() const { return firstStep_ == 0; }
    /// The newest effect that repeated an earlier one of the same client.
    [[nodiscard]] const std::optional<IntentEffect>& duplicate() const { return duplicate_; }

private:
    void forget(std::size_t steps);
    void add(Event event, std::size_t shift);

    std::shared_ptr<Trace> trace_;
    std::size_t firstStep_ = 0;
    std::optional<IntentEffect> duplicate_;
};

} // namespace idemlab::ui
