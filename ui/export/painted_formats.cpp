#include "ui/export/painted_formats.h"

#include "core/export/writers/sheet.h"
#include "core/values/escaping.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/paint_shapes.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <fmt/format.h>

namespace idemlab::ui {
namespace {

constexpr double longestImageSide = 32'000; // QPainter, and many viewers, stop at 32,767 pixels
constexpr double mostImagePixels = 64e6;
constexpr double sharpScale = 2;

void paintPage(QPainter& painter, const writers::Page& page) {
    for (const writers::Layer& layer : page.layers) {
        painter.save();
        painter.translate(0, layer.drop);
        painter.scale(layer.scale, layer.scale);
        paintShapes(painter, layer.shapes, Scheme::Light);
        painter.restore();
    }
}

Expected<void> writePng(const writers::Excerpt& excerpt, QIODevice& file) {
    const writers::Sheet sheet(excerpt);
    const double height = sheet.heightOf(excerpt.steps);
    const auto fits = [&](double scale) {
        return std::max(sheet.width(), height) * scale <= longestImageSide &&
               sheet.width() * height * scale * scale <= mostImagePixels;
    };
    if (!fits(1)) {
        return fail(
            fmt::format("{} steps are too many for one PNG picture. Choose a range of steps, or PDF or SVG",
                        excerpt.steps.end - excerpt.steps.first));
    }
    if (!paintImage(excerpt, fits(sharpScale) ? sharpScale : 1).save(&file, "png")) {
        return fail("there is not enough memory for the PNG picture");
    }
    return {};
}

Expected<void> writePdf(const writers::Excerpt& excerpt, QIODevice& file) {
    constexpr double footerHeight = 20;
    const writers::Sheet sheet(excerpt, measuredWidth());
    QPdfWriter pdf(&file);
    pdf.setTitle(qt(oneLine(excerpt.title())));
    pdf.setCreator("idemlab");
    pdf.setPageLayout({QPageSize(QPageSize::A4),
                       sheet.width() > 1200 ? QPageLayout::Landscape : QPageLayout::Portrait,
                       QMarginsF(12, 14, 12, 14), QPageLayout::Millimeter});
    const double scale = pdf.width() / sheet.width();
    const double height = pdf.height() / scale;
    const std::vector<layout::Rows> pages = sheet.paginate(height - footerHeight);
    QPainter painter(&pdf);
    painter.scale(scale, scale);
    for (std::size_t number = 1; number <= pages.size(); ++number) {
        if (number > 1) {
            pdf.newPage();
        }
        writers::Page page = sheet.page(pages[number - 1]);
        if (pages.size() > 1) {
            page.layers.push_back(
                sheet.centred(fmt::format("Page {} of {}", number, pages.size()), height - 5, Ink::Muted));
        }
        paintPage(painter, page);
    }
    return {};
}

} // namespace

Expected<std::string> paintExport(ExportFormat format, const writers::Excerpt& excerpt) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    return (format == ExportFormat::Png ? writePng : writePdf)(excerpt, file).map([&] {
        return file.data().toStdString();
    });
}

QImage paintImage(const writers::Excerpt& excerpt, double scale) {
    const writers::Sheet sheet(excerpt, measuredWidth());
    const writers::Page page = sheet.page(excerpt.steps);
    // An image with an alpha channel gets grey text edges, which survive scaling, rather than coloured ones.
    QImage image((QSizeF(sheet.width(), page.height) * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.fill(colour(Ink::Paper, Scheme::Light));
    QPainter painter(&image);
    painter.scale(scale, scale);
    paintPage(painter, page);
    painter.end();
    return image;
}

} // namespace idemlab::ui
