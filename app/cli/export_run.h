#pragma once

#include "app/cli/framework/command.h"
#include "core/export/formats/formats.h"

namespace idemlab {

/// The export command, which both programs have. Only the window's can paint.
[[nodiscard]] Command exportCommandWith(ExportPainter paint);

/// From --format, or else from the extension of --output.
[[nodiscard]] Expected<ExportFormat> chosenFormat(const Arguments& arguments);

} // namespace idemlab
