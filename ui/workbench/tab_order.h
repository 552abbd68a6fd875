#pragma once

class QWidget;

namespace idemlab::ui {

/// Moves the focus as Tab or Shift+Tab should: along the window's layouts, whatever the order in which
/// features added their widgets. Gives whether there was anywhere to go.
bool focusNextTabStop(QWidget& window, bool forwards);

} // namespace idemlab::ui
