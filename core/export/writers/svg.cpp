// Colours and fonts are attributes, not style sheets, which slide programs ignore.

#include "core/export/writers/svg.h"

#include "core/export/writers/sheet.h"
#include "core/export/writers/writers.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

#include <cmath>

namespace idemlab::writers {
namespace {

double tenths(double length) {
    return std::round(length * 10) / 10;
}

struct SvgShapeWriter {
    std::string& out;

    template <typename... Arguments>
    void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        fmt::format_to(std::back_inserter(out), format, std::forward<Arguments>(arguments)...);
    }

    void points(const std::vector<layout::Position>& positions) const {
        for (const layout::Position& at : positions) {
            put("{}{},{}", &at == positions.data() ? " points=\"" : " ", tenths(at.x), tenths(at.y));
        }
        out += '"';
    }

    void paint(std::string_view attribute, layout::Ink ink) const {
        put(R"( {}="{}")", attribute, hexColour(layout::lightColour(ink)));
    }

    void operator()(const layout::Line& line) const {
        put(R"(<polyline fill="none" stroke-width="{}")", line.width);
        points(line.points);
        paint("stroke", line.ink);
        if (line.dashed) {
            put(R"( stroke-dasharray="{}")", layout::dashLength);
        }
        out += "/>\n";
    }

    void operator()(const layout::Polygon& polygon) const {
        out += "<polygon";
        points(polygon.points);
        paint("fill", polygon.ink);
        out += "/>\n";
    }

    void operator()(const layout::Box& box) const {
        put(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}")", tenths(box.corner.x),
            tenths(box.corner.y), tenths(box.width), tenths(box.height), box.radius);
        paint("fill", box.fill);
        if (box.outline) {
            paint("stroke", *box.outline);
        }
        if (box.opacity < 1) {
            put(R"( fill-opacity="{}")", box.opacity);
        }
        out += "/>\n";
    }

    void operator()(const layout::Text& text) const {
        put(R"(<text x="{}" y="{}" font-size="{}" font-weight="{}")", tenths(text.centre.x),
            tenths(text.centre.y), layout::pixelSize(text.font), layout::fontWeight(text.font));
        paint("fill", text.ink);
        put(">{}</text>\n", escapeMarkup(text.text));
    }
};

} // namespace

std::string hexColour(std::uint32_t rgb) {
    return fmt::format("#{:06x}", rgb);
}

void appendSvgStart(std::string& svg, double width, double top, double height) {
    svg += fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{2}" viewBox="0 {1} {0} {2}")"
        R"( font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle">)"
        "\n",
        width, top, height);
}

void appendSvgShapes(std::string& svg, const layout::Shapes& shapes) {
    for (const layout::Shape& shape : shapes) {
        std::visit(SvgShapeWriter{svg}, shape);
    }
}

std::string svg(const Excerpt& excerpt) {
    const Sheet sheet(excerpt);
    const Page page = sheet.page(excerpt.steps);
    std::string out;
    appendSvgStart(out, sheet.width(), 0, page.height);
    out += "<title>" + escapeMarkup(excerpt.title()) + "</title>\n";
    appendSvgShapes(out, {layout::Box{{}, sheet.width(), page.height}});
    for (const Layer& layer : page.layers) {
        out += fmt::format("<g transform=\"translate(0 {}) scale({})\">\n", layer.drop, layer.scale);
        appendSvgShapes(out, layer.shapes);
        out += "</g>\n";
    }
    return out + "</svg>\n";
}

} // namespace idemlab::writers
