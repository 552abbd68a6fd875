#pragma once

namespace idemlab::ui {

class MainWindow;

/// Present, the ready demonstrations, and the captions that a scenario can carry.
void installPresent(MainWindow& window);

} // namespace idemlab::ui
