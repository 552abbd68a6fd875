#pragma once

#include "core/export/writers/outcome.h"

namespace idemlab::writers {

/// Shapes to be enlarged by `scale`, and painted `drop` lower.
struct Layer {
    double drop = 0;
    layout::Shapes shapes;
    double scale = 1;
};

/// Paint the layers in order, on Ink::Paper.
struct Page {
    double height = 0;
    std::vector<Layer> layers;
};

/// The timeline as a picture that stands by itself: a title above it, and the outcome below.
class Sheet {
public:
    explicit Sheet(const Excerpt& excerpt, layout::TextWidth textWidth = layout::estimateWidth);

    [[nodiscard]] double width() const { return timeline_.width(); }
    [[nodiscard]] double heightOf(layout::Rows rows) const;

    /// Splits the excerpt between steps. Every page has at least one.
    [[nodiscard]] std::vector<layout::Rows> paginate(double pageHeight) const;
    /// Every page has the title and the lanes' names; the last has the outcome.
    [[nodiscard]] Page page(layout::Rows rows) const;

    /// One line of text in the middle of the page.
    [[nodiscard]] Layer centred(std::string_view line, double baseline, layout::Ink ink,
                                layout::Font font = layout::Font::Plain, double scale = 1) const;

private:
    Excerpt excerpt_;
    layout::TextWidth textWidth_;
    layout::Timeline timeline_;
    Closing closing_;
};

/// Everything in those rows, in the order of painting.
[[nodiscard]] layout::Shapes shapesOf(const layout::Timeline& timeline, layout::Rows rows);

} // namespace idemlab::writers
