#pragma once

namespace idemlab::ui {

class MainWindow;

/// Adds File > Export as a PHP app.
void installPhpExport(MainWindow& window);

} // namespace idemlab::ui
