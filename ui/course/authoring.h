#pragma once

#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// Adds the instructor's items to the Learn menu. `open` shows a folder as a student would see it.
void installAuthoring(MainWindow& window, const std::function<void(const Path&)>& open);

} // namespace idemlab::ui
