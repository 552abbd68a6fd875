#pragma once

#include "core/export/layout/lanes.h"
#include "core/export/layout/shapes.h"
#include "core/export/layout/spans.h"

#include <span>

namespace idemlab::layout {

inline constexpr double headerHeight = 46;
inline constexpr double rowHeight = 32;

struct Options {
    double width = 760;                    // the timeline is wider if its lanes need it
    std::optional<std::string> seenBy;     // show only what this client can know
    std::optional<std::size_t> shownSteps; // give no hint of any later step
    bool verdicts = true;                  // mark the steps that break a property
};

/// Rows from `first` up to but not including `end`.
struct Rows {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A trace as a sequence diagram, one row to a step. Row r lies from y = r * rowHeight downwards, and the
/// header has a space of its own from y = 0. Paint backdrop(), then each row(), on Ink::Paper.
/// Text is measured only for the rows that are asked for.
class Timeline {
public:
    /// The trace must outlive the timeline.
    Timeline(const Trace& trace, Options options, TextWidth textWidth = estimateWidth);

    [[nodiscard]] double width() const { return lanes_.width; }
    [[nodiscard]] double leastWidth() const { return lanes_.leastWidth; }
    [[nodiscard]] std::size_t rowCount() const { return steps_.size(); }
    [[nodiscard]] std::size_t stepAt(std::size_t row) const { return steps_[row]; }
    /// How many rows the first `steps` steps fill; so also the row of step `steps`, if it has one.
    [[nodiscard]] std::size_t rowsBefore(std::size_t steps) const;

    /// The lanes' names, as they stand at that row.
    [[nodiscard]] Shapes header(std::size_t row) const { return header(row, lanes_.all); }
    [[nodiscard]] Shapes header(std::size_t row, std::span<const Lane> someLanes) const;
    /// Lanes, workers' lives, waits and messages in flight. Nothing reaches outside the rows.
    [[nodiscard]] Shapes backdrop(Rows rows) const;
    /// Nothing reaches outside the row. `paper` is what lies behind it.
    [[nodiscard]] Shapes row(std::size_t row, Ink paper = Ink::Paper) const;
    /// What belongs behind a row: Ink::BadFill where it breaks a property. backdrop() paints it.
    [[nodiscard]] Ink paperOf(std::size_t row) const;

    /// The lane of whoever acts in that row, if anyone does.
    [[nodiscard]] std::optional<double> actorX(std::size_t row) const;

    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_.all; }
    /// Who has the lane at that row or, between two, who has it next. Null if nobody is shown.
    [[nodiscard]] const Actor* actorAt(const Lane& lane, std::size_t row) const;

private:
    const Trace* trace_;
    Options options_;
    TextWidth textWidth_;
    Cast cast_;
    Lanes lanes_;
    std::vector<Span> spans_;
    std::vector<std::size_t> steps_; // by row
};

} // namespace idemlab::layout
