#pragma once

namespace idemlab::ui {

class MainWindow;

void installExport(MainWindow& window);

} // namespace idemlab::ui
