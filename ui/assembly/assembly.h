#pragma once

#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// The workbench with every feature installed. Call start() on it.
[[nodiscard]] std::unique_ptr<MainWindow> makeWindow();

} // namespace idemlab::ui
