#pragma once

namespace idemlab::ui {

class MainWindow;

/// One staging on two designs or databases side by side, and the matrix of scenarios and designs.
void installCompare(MainWindow& window);

} // namespace idemlab::ui
