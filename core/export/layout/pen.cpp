#include "core/export/layout/pen.h"

#include "core/values/text.h"

#include <algorithm>

namespace idemlab::layout {

void Pen::arrow(double fromX, double toX, double y, Ink ink, bool dashed) {
    const double base = toX + (toX > fromX ? -8 : 8);
    add(Line{{{fromX, y}, {base, y}}, ink, 1.5, dashed});
    add(Polygon{{{toX, y}, {base, y - 4.5}, {base, y + 4.5}}, ink});
}

void Pen::cross(Position centre, double radius) {
    for (const double rise : {-radius, radius}) {
        add(Line{
            {{centre.x - radius, centre.y - rise}, {centre.x + radius, centre.y + rise}}, Ink::Bad, 2.5});
    }
}

Text Pen::fit(std::string_view text, Position at, Anchor anchor, Font font, double room) const {
    room = std::min(room, right_ - left_);
    std::size_t characters = 160;
    std::string line = shortened(text, characters);
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    double width = textWidth_(line, font);
    while (width > room && characters > 2) {
        characters = std::min(characters, line.size());
        characters =
            std::clamp<std::size_t>(static_cast<std::size_t>(characters * std::max(room, 0.0) / width) + 1, 2,
                                    std::max<std::size_t>(characters - 1, 2));
        line = shortened(line, characters);
        width = textWidth_(line, font);
    }
    const double wanted = at.x + (anchor == Anchor::Start ? width / 2
                                  : anchor == Anchor::End ? -width / 2
                                                          : 0);
    const double centre = std::max(left_ + width / 2, std::min(wanted, right_ - width / 2));
    return {.centre = {centre, at.y}, .width = width, .text = std::move(line), .font = font};
}

void Pen::label(std::string_view text, Position at, Anchor anchor, Ink ink, Font font, Ink backing) {
    Text fitted = fit(text, at, anchor, font, anchor == Anchor::Start ? right_ - at.x : right_ - left_);
    fitted.ink = ink;
    add(Box{{fitted.centre.x - fitted.width / 2 - 2, at.y - 12}, fitted.width + 4, 15, 2, backing});
    add(std::move(fitted));
}

double Pen::pill(std::string_view text, Position at, Anchor anchor, PillStyle style) {
    constexpr double padding = 7;
    const double x = at.x + (anchor == Anchor::Start ? padding : anchor == Anchor::End ? -padding : 0);
    const double room = anchor == Anchor::Start ? std::max(right_ - x, 120.0) : right_ - left_;
    Text fitted = fit(text, {x, at.y + 4}, anchor, Font::Strong, room);
    fitted.ink = style.text;
    const double width = fitted.width + 2 * padding;
    const double start = fitted.centre.x - width / 2;
    add(Box{{start, at.y - 10}, width, 20, 10, style.fill});
    add(std::move(fitted));
    return start + width;
}

} // namespace idemlab::layout
