#include "core/export/writers/sheet.h"

#include "core/export/layout/pen.h"
#include "core/values/escaping.h"

#include <algorithm>

namespace idemlab::writers {
namespace {

constexpr double sheetWidth = 900;
constexpr double sheetMargin = 12;
constexpr double headingHeight = 50;
constexpr double closingLineHeight = 21;

} // namespace

Sheet::Sheet(const Excerpt& excerpt, layout::TextWidth textWidth)
    : excerpt_(excerpt), textWidth_(std::move(textWidth)),
      timeline_(excerpt.trace, {.width = sheetWidth, .shownSteps = excerpt.steps.end}, textWidth_),
      closing_(closingOf(excerpt)) {}

double Sheet::heightOf(layout::Rows rows) const {
    const double below =
        rows.end == excerpt_.steps.end ? closing_.lines.size() * closingLineHeight + sheetMargin : 0;
    return headingHeight + layout::headerHeight + (rows.end - rows.first) * layout::rowHeight + below +
           sheetMargin;
}

std::vector<layout::Rows> Sheet::paginate(double pageHeight) const {
    std::vector<layout::Rows> pages{{excerpt_.steps.first, excerpt_.steps.first}};
    for (std::size_t step = excerpt_.steps.first; step < excerpt_.steps.end; ++step) {
        if (pages.back().first < step && heightOf({pages.back().first, step + 1}) > pageHeight) {
            pages.push_back({step, step});
        }
        ++pages.back().end;
    }
    return pages;
}

Page Sheet::page(layout::Rows rows) const {
    using layout::Ink;
    const double top = headingHeight + layout::headerHeight;
    Page page{heightOf(rows)};
    page.layers.push_back(centred(excerpt_.title(), 26, Ink::Text, layout::Font::Strong, 1.5));
    page.layers.push_back(centred(excerpt_.subtitle(), 45, Ink::Muted));
    page.layers.push_back({headingHeight, timeline_.header(rows.first)});
    page.layers.push_back({top - rows.first * layout::rowHeight, shapesOf(timeline_, rows)});
    if (rows.end == excerpt_.steps.end) {
        double y = top + (rows.end - rows.first) * layout::rowHeight;
        page.layers.push_back(
            {y, {layout::Line{{{sheetMargin, 0.5}, {width() - sheetMargin, 0.5}}, Ink::Rule}}});
        for (const std::string& line : closing_.lines) {
            y += closingLineHeight;
            page.layers.push_back(
                centred(line, y + 4, &line == &closing_.lines.back() ? closing_.ink : Ink::Text));
        }
    }
    return page;
}

Layer Sheet::centred(std::string_view line, double baseline, layout::Ink ink, layout::Font font,
                     double scale) const {
    const layout::Pen pen(textWidth_, sheetMargin / scale, (width() - sheetMargin) / scale);
    layout::Text text =
        pen.fit(oneLine(line), {width() / 2 / scale, 0}, layout::Anchor::Middle, font, width());
    text.ink = ink;
    return {baseline, {std::move(text)}, scale};
}

layout::Shapes shapesOf(const layout::Timeline& timeline, layout::Rows rows) {
    layout::Shapes shapes = timeline.backdrop(rows);
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        std::ranges::move(timeline.row(row), std::back_inserter(shapes));
    }
    return shapes;
}

} // namespace idemlab::writers
