#pragma once

#include "core/export/formats/formats.h"

#include <QImage>

namespace idemlab::ui {

/// The ExportPainter for PNG and PDF. It needs a QGuiApplication, but no display.
[[nodiscard]] Expected<std::string> paintExport(ExportFormat format, const writers::Excerpt& excerpt);

/// The excerpt as one image, with `scale` pixels to each of the timeline's.
[[nodiscard]] QImage paintImage(const writers::Excerpt& excerpt, double scale);

} // namespace idemlab::ui
