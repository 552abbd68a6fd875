#pragma once

#include "core/export/layout/ink.h"

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace idemlab::layout {

struct Position {
    double x = 0;
    double y = 0;
};

/// All are Inter, or the nearest sans-serif.
enum class Font { Plain, Strong, Small };

[[nodiscard]] constexpr int pixelSize(Font font) {
    return font == Font::Plain ? 13 : font == Font::Strong ? 12 : 11;
}

/// As in CSS.
[[nodiscard]] constexpr int fontWeight(Font font) {
    return font == Font::Strong ? 600 : 400;
}

using TextWidth = std::function<double(std::string_view utf8, Font font)>;

/// A generous guess, for where there are no font metrics.
[[nodiscard]] double estimateWidth(std::string_view utf8, Font font);

/// Straight segments through the points. Dashes are `dashLength` long, and as far apart.
struct Line {
    std::vector<Position> points;
    Ink ink = Ink::Text;
    double width = 1;
    bool dashed = false;
};

inline constexpr double dashLength = 4;

/// Filled, with no outline.
struct Polygon {
    std::vector<Position> points;
    Ink ink = Ink::Text;
};

/// The outline, if any, is 1 wide.
struct Box {
    Position corner;
    double width = 0;
    double height = 0;
    double radius = 0;
    Ink fill = Ink::Paper;
    std::optional<Ink> outline;
    double opacity = 1;
};

/// One line of plain text with no control characters. `centre` is the middle of its baseline.
struct Text {
    Position centre;
    double width = 0;
    std::string text;
    Ink ink = Ink::Text;
    Font font = Font::Plain;
};

using Shape = std::variant<Line, Polygon, Box, Text>;

/// In the order of painting.
using Shapes = std::vector<Shape>;

} // namespace idemlab::layout
