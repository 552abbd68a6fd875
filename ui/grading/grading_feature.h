#pragma once

namespace idemlab::ui {

class MainWindow;

/// Adds "Grade a class" to the window, and opens hand-in files in the class table.
void installGrading(MainWindow& window);

} // namespace idemlab::ui
