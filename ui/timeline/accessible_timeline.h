#pragma once

namespace idemlab::ui {

class TimelineView;

/// To a screen reader, the timeline is then a list with an item for each step.
void makeAccessible(TimelineView& view);

/// Moves a screen reader to the playhead, if the timeline has the focus.
void announcePlayhead(TimelineView& view);

} // namespace idemlab::ui
