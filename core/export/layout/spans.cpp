#include "core/export/layout/spans.h"

#include <array>

namespace idemlab::layout {
namespace {

class SpanFinder {
public:
    SpanFinder(const Trace& trace, const Cast& cast)
        : cast_(cast), steps_(trace.events.size()), open_(cast.attempts().size() + 1) {}

    void take(const Event& event, std::size_t step) {
        step_ = step;
        if (event.kind == EventKind::StoreHealth) {
            end(SpanKind::StoreTrouble, 0);
            if (event.text != nameOf(StoreHealth::Up)) {
                start(SpanKind::StoreTrouble, 0);
            }
        } else if (event.kind != EventKind::Note && !event.attempt.empty()) {
            takeAttemptStep(event, cast_.attempt(event.attempt));
        }
    }

    std::vector<Span> spans;

private:
    void takeAttemptStep(const Event& event, std::size_t attempt) {
        const bool leavesWire = event.kind == EventKind::Arrive || event.kind == EventKind::Drop ||
                                event.kind == EventKind::Crash;
        if (event.kind == EventKind::Send) {
            start(SpanKind::RequestOnWire, attempt);
        } else if (event.message == Message::Request && event.kind == EventKind::Duplicate) {
            start(SpanKind::RequestOnWire, cast_.attempt(event.text));
        } else if (event.message == Message::Request && leavesWire) {
            end(SpanKind::RequestOnWire, attempt);
            if (event.kind == EventKind::Arrive) {
                start(SpanKind::Running, attempt);
            }
        } else if (event.message == Message::Reply && leavesWire) {
            end(SpanKind::ReplyOnWire, attempt);
        }
        if (event.statement || event.kind == EventKind::Crash) {
            end(SpanKind::Waiting, attempt);
        }
        if (event.kind == EventKind::Wait) {
            start(SpanKind::Waiting, attempt);
        }
        if (event.answer || event.kind == EventKind::Crash) {
            end(SpanKind::Running, attempt);
        }
        if (event.answer) {
            start(SpanKind::ReplyOnWire, attempt);
        }
    }

    void start(SpanKind kind, std::size_t attempt) {
        open_[attempt][static_cast<std::size_t>(kind)] = spans.size();
        spans.push_back({kind, attempt, step_, steps_});
    }

    void end(SpanKind kind, std::size_t attempt) {
        if (auto& open = open_[attempt][static_cast<std::size_t>(kind)]) {
            spans[*open].to = step_;
            open.reset();
        }
    }

    const Cast& cast_;
    std::size_t steps_;
    std::size_t step_ = 0;
    std::vector<std::array<std::optional<std::size_t>, 5>> open_; // by attempt, then kind
};

} // namespace

std::vector<Span> findSpans(const Trace& trace, const Cast& cast) {
    SpanFinder finder(trace, cast);
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        finder.take(trace.events[step], step);
    }
    return std::move(finder.spans);
}

} // namespace idemlab::layout
