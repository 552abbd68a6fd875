#pragma once

#include "core/export/layout/shapes.h"

namespace idemlab::layout {

enum class Anchor { Start, Middle, End };

struct PillStyle {
    Ink text = Ink::Muted;
    Ink fill = Ink::Pill;
};

/// Builds the timeline's marks out of plain shapes, and keeps all text between two margins.
class Pen {
public:
    Pen(const TextWidth& textWidth, double left, double right)
        : textWidth_(textWidth), left_(left), right_(right) {}

    void add(Shape shape) { shapes_.push_back(std::move(shape)); }
    void arrow(double fromX, double toX, double y, Ink ink, bool dashed = false);
    void cross(Position centre, double radius);

    /// The text on one line, cut to fit `room` and moved to lie within the margins.
    [[nodiscard]] Text fit(std::string_view text, Position at, Anchor anchor, Font font, double room) const;
    /// Text on a patch of `backing`, so that no lane runs through it.
    void label(std::string_view text, Position at, Anchor anchor, Ink ink, Font font, Ink backing);
    /// `at` is at mid-height. Gives the pill's right edge.
    double pill(std::string_view text, Position at, Anchor anchor, PillStyle style);

    [[nodiscard]] Shapes finish() { return std::move(shapes_); }

private:
    const TextWidth& textWidth_;
    double left_;
    double right_;
    Shapes shapes_;
};

} // namespace idemlab::layout
