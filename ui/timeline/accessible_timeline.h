#pragma once

#include <cstddef>

namespace idemlab::ui {

class TimelineView;

/// To a screen reader, a timeline is then a list with an item for each step.
void makeTimelinesAccessible();

void announceRow(TimelineView& view, std::size_t row);

} // namespace idemlab::ui
