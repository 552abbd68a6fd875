#pragma once

#include "core/export/layout/lanes.h"
#include "core/export/layout/pen.h"

namespace idemlab::layout {

inline constexpr double arrowDrop = 21.5; // from the top of a row to its arrow
inline constexpr double wireOffset = 22;  // a request in flight runs this far left of its worker's lane

struct StepPlace {
    std::size_t row = 0;
    Ink paper = Ink::Paper;
    bool breaksProperty = false;
    bool outsideView = false; // the server is a closed box
};

/// The arrow, words and marks of one step.
void drawStep(Pen& pen, const Trace& trace, std::size_t step, const Cast& cast, const Lanes& lanes,
              const StepPlace& place);

} // namespace idemlab::layout
