#include "ui/live/live_history.h"

#include "core/trace/playback.h"

#include <algorithm>

namespace idemlab::ui {
namespace {

/// A live client is one account, key and payload, so its second effect is a duplicate whatever was meant.
bool repeatsEffect(const Event& event, const std::vector<Event>& earlier) {
    constexpr std::int64_t oneDay = 86400; // after which a key may be used again
    return !event.effects.empty() && !isIdempotentByNature(event.effects.front().effect.operation) &&
           std::ranges::any_of(earlier, [&](const Event& other) {
               return !other.effects.empty() && other.client == event.client &&
                      event.time - other.time < oneDay;
           });
}

} // namespace

LiveHistory::LiveHistory(Trace heading) : trace_(std::make_shared<Trace>(std::move(heading))) {}

std::size_t LiveHistory::append(std::vector<Event> events, std::size_t last, std::int64_t startTime) {
    constexpr std::size_t keptWhenFull = maxLiveSteps / 2;
    if (events.size() > keptWhenFull) {
        events.erase(events.begin(), events.end() - keptWhenFull);
    }
    const std::size_t first = last - events.size();
    const std::size_t held = trace_->events.size();
    std::size_t gone = 0;
    if (first != lastStep()) {
        gone = held;
    } else if (held + events.size() > maxLiveSteps) {
        gone = held + events.size() - keptWhenFull;
    }
    if (gone > 0) {
        forget(gone);
    }
    firstStep_ = first - trace_->events.size();
    trace_->startTime = startTime;
    for (Event& event : events) {
        if (repeatsEffect(event, trace_->events)) {
            duplicate_ = event.effects.front();
        }
        add(std::move(event), firstStep_);
    }
    return gone;
}

void LiveHistory::forget(std::size_t steps) {
    // Others may still be reading the old trace, so it is copied and not changed.
    const std::shared_ptr<const Trace> old = std::exchange(trace_, std::make_shared<Trace>(*trace_));
    trace_->events.clear();
    trace_->clients.clear();
    trace_->intents.clear();
    trace_->initialRows.clear();
    Playback playback(*old);
    for (const auto& [place, row] : playback.seek(steps).rows) {
        trace_->initialRows.push_back(row);
    }
    std::vector<RowState>& rows = trace_->initialRows;
    rows.erase(rows.begin(),
               rows.end() - static_cast<std::ptrdiff_t>(std::min(rows.size(), maxEarlierLiveRows)));
    for (std::size_t step = steps; step < old->events.size(); ++step) {
        add(old->events[step], steps);
    }
}

void LiveHistory::add(Event event, std::size_t shift) {
    std::erase_if(event.causes, [shift](std::size_t cause) { return cause < shift; });
    for (std::size_t& cause : event.causes) {
        cause -= shift;
    }
    const bool known = std::ranges::count(trace_->clients, event.client, &TraceClient::name) > 0;
    if (!known && event.kind == EventKind::Send && event.request) {
        trace_->clients.push_back({event.client, event.client});
        trace_->intents.push_back({event.client, *event.request});
    } else if (!known) {
        // Its client has been forgotten, and an effect that nobody intended would read as a double charge.
        event.effects.clear();
        event.belief.reset();
    }
    trace_->events.push_back(std::move(event));
}

} // namespace idemlab::ui
