#include "ui/timeline/paint_shapes.h"

#include "ui/theme/widgets.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

#include <array>

namespace idemlab::ui {
namespace {

QFont fontOf(layout::Font font) {
    QFont plain = textFont(layout::pixelSize(font), layout::fontWeight(font));
    // Inter would turn "->" in a key into an arrow, and "+" into a glyph that a PDF cannot give back as text.
    plain.setStyleStrategy(QFont::PreferNoShaping);
    return plain;
}

/// Turns shaping back on for the scripts that need it, such as Arabic.
void drawLine(QPainter& painter, QPointF baseline, const QString& text) {
    static const QRegularExpression joined(R"([^\x{0}-\x{58f}\x{2010}-\x{2bff}]+)");
    QList<QTextLayout::FormatRange> ranges;
    for (const QRegularExpressionMatch& match : joined.globalMatch(text)) {
        ranges.append({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
        ranges.back().format.setFontStyleStrategy(QFont::PreferDefault);
    }
    if (ranges.isEmpty()) {
        painter.drawText(baseline, text);
        return;
    }
    QTextLayout lines(text, painter.font(), painter.device());
    lines.setFormats(ranges);
    lines.beginLayout();
    const QTextLine line = lines.createLine();
    lines.endLayout();
    line.draw(&painter, baseline - QPointF(0, line.ascent()));
}

QPolygonF polygonOf(const std::vector<layout::Position>& points) {
    QPolygonF polygon;
    for (const auto& [x, y] : points) {
        polygon.append({x, y});
    }
    return polygon;
}

struct ShapePainter {
    QPainter& painter;
    Scheme scheme;

    void operator()(const layout::Line& line) const {
        QPen pen(colour(line.ink, scheme), line.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
        if (line.dashed) {
            pen.setDashPattern({layout::dashLength / line.width, layout::dashLength / line.width});
        }
        painter.setPen(pen);
        painter.drawPolyline(polygonOf(line.points));
    }

    void operator()(const layout::Polygon& polygon) const {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(polygon.ink, scheme));
        painter.drawPolygon(polygonOf(polygon.points));
    }

    void operator()(const layout::Box& box) const {
        QColor fill = colour(box.fill, scheme);
        fill.setAlphaF(static_cast<float>(box.opacity));
        painter.setPen(box.outline ? QPen(colour(*box.outline, scheme)) : QPen(Qt::NoPen));
        painter.setBrush(fill);
        painter.drawRoundedRect(QRectF(box.corner.x, box.corner.y, box.width, box.height), box.radius,
                                box.radius);
    }

    void operator()(const layout::Text& text) const {
        painter.setPen(colour(text.ink, scheme));
        painter.setFont(fontOf(text.font));
        drawLine(painter, {text.centre.x - text.width / 2, text.centre.y}, qt(text.text));
    }
};

} // namespace

layout::TextWidth measuredWidth() {
    using enum layout::Font;
    const std::array metrics{QFontMetricsF(fontOf(Plain)), QFontMetricsF(fontOf(Strong)),
                             QFontMetricsF(fontOf(Small))};
    return [metrics](std::string_view text, layout::Font font) {
        return metrics[static_cast<std::size_t>(font)].horizontalAdvance(qt(text));
    };
}

void paintShapes(QPainter& painter, const layout::Shapes& shapes, Scheme scheme) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const layout::Shape& shape : shapes) {
        std::visit(ShapePainter{painter, scheme}, shape);
    }
}

} // namespace idemlab::ui
