#pragma once

#include "ui/document/player.h"

class QWidget;

namespace idemlab::ui {

/// Effects intended and performed, step by step, with the playhead. All use of Qt Charts is behind this.
[[nodiscard]] QWidget* makeEffectsChart(Player& player);

} // namespace idemlab::ui
