#pragma once

#include "core/export/layout/shapes.h"

namespace idemlab::writers {

/// The start tag of a picture that shows `height` units from `top` down.
void appendSvgStart(std::string& svg, double width, double top, double height);
void appendSvgShapes(std::string& svg, const layout::Shapes& shapes);

[[nodiscard]] std::string hexColour(std::uint32_t rgb);

} // namespace idemlab::writers
