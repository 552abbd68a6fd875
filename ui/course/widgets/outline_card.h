#pragma once

#include "core/course/lesson/blocks.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// A design in the words of the blocks that wrote it, for a student who does not read PHP.
[[nodiscard]] Card* makeOutlineCard(const course::Outline& outline);

} // namespace idemlab::ui
