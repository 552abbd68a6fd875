#pragma once

#include "core/export/layout/shapes.h"
#include "ui/theme/theme.h"

class QPainter;

namespace idemlab::ui {

/// Real font metrics, for layout::Timeline.
[[nodiscard]] layout::TextWidth measuredWidth();

void paintShapes(QPainter& painter, const layout::Shapes& shapes, Scheme scheme);

} // namespace idemlab::ui
