#include "core/export/layout/timeline.h"

#include "core/export/layout/step_marks.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::layout {
namespace {

std::string laneTitle(const Lane& lane, const Actor* actor) {
    switch (lane.kind) {
    case LaneKind::Client: return std::string(clientMark(actor->client)) + " " + actor->name;
    case LaneKind::Worker: return actor->name;
    case LaneKind::Database: return translate("Lane", "Database");
    case LaneKind::Provider: return translate("Lane", "Provider");
    case LaneKind::Server: return translate("Lane", "Server");
    }
    return {};
}

/// The part of a span that lies in the rows being drawn.
struct Stretch {
    double x = 0;
    double top = 0;
    double bottom = 0;
    Ink ink = Ink::Text;
};

void drawWait(Pen& pen, const Stretch& at) {
    pen.add(Box{{at.x - 6, at.top}, 12, at.bottom - at.top, 0, Ink::WarningFill, Ink::Warning});
    constexpr int pitch = 6;
    for (int y = (static_cast<int>(at.top) + pitch - 1) / pitch * pitch; y + 8 <= at.bottom; y += pitch) {
        pen.add(Line{{{at.x - 6, y + 8.0}, {at.x + 6, y + 0.0}}, Ink::Warning});
    }
}

void drawSpan(Pen& pen, SpanKind kind, const Stretch& at) {
    const auto upright = [&](double x, Ink ink, double width, bool dashed) {
        pen.add(Line{{{x, at.top}, {x, at.bottom}}, ink, width, dashed});
    };
    switch (kind) {
    case SpanKind::RequestOnWire: upright(at.x - wireOffset, at.ink, 1.5, false); break;
    case SpanKind::ReplyOnWire: upright(at.x, at.ink, 1.5, true); break;
    case SpanKind::StoreTrouble: upright(at.x, Ink::Bad, 3, true); break;
    case SpanKind::Waiting: drawWait(pen, at); break;
    case SpanKind::Running:
        pen.add(Box{{at.x - 4.5, at.top}, 9, at.bottom - at.top, 0, at.ink, std::nullopt, 0.32});
        break;
    }
}

} // namespace

Timeline::Timeline(const Trace& trace, Options options, TextWidth textWidth)
    : trace_(&trace), options_(std::move(options)), textWidth_(std::move(textWidth)), cast_(trace) {
    if (options_.seenBy) {
        lanes_ = placeLanesSeenBy(cast_, *options_.seenBy, options_.width);
    } else {
        lanes_ = placeLanes(cast_, options_.width);
        spans_ = findSpans(trace, cast_);
    }
    const std::size_t shown =
        std::min(trace.events.size(), options_.shownSteps.value_or(trace.events.size()));
    for (std::size_t step = 0; step < shown; ++step) {
        if (!options_.seenBy || isSeenBy(trace.events[step], *options_.seenBy)) {
            steps_.push_back(step);
        }
    }
}

std::size_t Timeline::rowsBefore(std::size_t steps) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(steps_, steps) - steps_.begin());
}

const Actor* Timeline::actorAt(const Lane& lane, std::size_t row) const {
    if (lane.actors.empty()) {
        return nullptr;
    }
    const std::size_t step = row < steps_.size() ? steps_[row] : steps_.size();
    const auto shown = std::ranges::partition_point(lane.actors, [&](const Actor& actor) {
        return lane.kind == LaneKind::Client || !options_.shownSteps || actor.first < *options_.shownSteps;
    });
    if (shown == lane.actors.begin()) {
        return nullptr;
    }
    return &*std::ranges::lower_bound(lane.actors.begin(), shown - 1, step, {}, &Actor::last);
}

std::optional<double> Timeline::actorX(std::size_t row) const {
    const Event& event = trace_->events[steps_[row]];
    if (event.kind == EventKind::Note || event.attempt.empty()) {
        return std::nullopt;
    }
    const bool atClient =
        event.kind == EventKind::Send || (event.kind == EventKind::Arrive && event.message == Message::Reply);
    return atClient ? lanes_.clientX[cast_.client(event.client)]
                    : lanes_.attemptX[cast_.attempt(event.attempt)];
}

Shapes Timeline::header(std::size_t row, std::span<const Lane> someLanes) const {
    Pen pen(textWidth_, 0, width());
    for (const Lane& lane : someLanes) {
        const Actor* actor = actorAt(lane, row);
        if (actor == nullptr && !lane.actors.empty()) {
            continue;
        }
        Text title =
            pen.fit(laneTitle(lane, actor), {lane.x, 27}, Anchor::Middle, Font::Strong, lane.room - 6);
        title.ink = actor != nullptr ? clientInk(actor->client) : Ink::Text;
        const double half = static_cast<int>(std::min(lane.room, std::max(title.width + 20, 72.0)) / 2);
        pen.add(Line{{{lane.x, 36}, {lane.x, headerHeight}}, Ink::Rule});
        pen.add(Box{
            {lane.x - half, 9.5}, 2 * half, 27, 6, Ink::Paper, actor != nullptr ? title.ink : Ink::Muted});
        pen.add(std::move(title));
    }
    return pen.finish();
}

Ink Timeline::paperOf(std::size_t row) const {
    const bool breaks =
        options_.verdicts && !options_.seenBy && !trace_->events[steps_[row]].violations.empty();
    return breaks ? Ink::BadFill : Ink::Paper;
}

Shapes Timeline::backdrop(Rows rows) const {
    Pen pen(textWidth_, 0, width());
    const std::size_t filled = std::min(rows.end, rowCount());
    for (std::size_t row = rows.first; row < filled; ++row) {
        if (paperOf(row) != Ink::Paper) {
            pen.add(Box{{0, row * rowHeight}, width(), rowHeight, 0, paperOf(row)});
        }
    }
    const double top = rows.first * rowHeight;
    for (const Lane& lane : lanes_.all) {
        if (lane.actors.empty() || actorAt(lane, rows.first) != nullptr) {
            pen.add(Line{{{lane.x, top}, {lane.x, rows.end * rowHeight}}, Ink::Rule});
        }
    }
    for (const Span& span : spans_) {
        if (span.from >= filled) {
            break;
        }
        const double overhang = span.kind == SpanKind::Running ? 5 : 0;
        Stretch at{lanes_.databaseX, std::max(top, span.from * rowHeight + arrowDrop - overhang),
                   std::min(filled * rowHeight, span.to * rowHeight + arrowDrop + overhang)};
        if (span.kind != SpanKind::StoreTrouble) {
            at.x = lanes_.attemptX[span.attempt];
            at.ink = clientInk(cast_.attempts()[span.attempt].client);
        }
        if (at.top < at.bottom) {
            drawSpan(pen, span.kind, at);
        }
    }
    return pen.finish();
}

Shapes Timeline::row(std::size_t row, Ink paper) const {
    Pen pen(textWidth_, 34, width() - 10);
    const StepPlace place{.row = row,
                          .paper = paper == Ink::Paper ? paperOf(row) : paper,
                          .breaksProperty = paperOf(row) == Ink::BadFill,
                          .outsideView = options_.seenBy.has_value()};
    drawStep(pen, *trace_, steps_[row], cast_, lanes_, place);
    const std::string number = std::to_string(row + 1);
    const double numberWidth = textWidth_(number, Font::Small);
    pen.add(Text{{std::max(25 - numberWidth / 2, 1 + numberWidth / 2), row * rowHeight + arrowDrop + 3},
                 numberWidth,
                 number,
                 Ink::Muted,
                 Font::Small});
    return pen.finish();
}

} // namespace idemlab::layout
