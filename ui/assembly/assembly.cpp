#include "ui/assembly/assembly.h"

namespace idemlab::ui {

std::unique_ptr<MainWindow> makeWindow() {
    auto window = std::make_unique<MainWindow>();
    return window;
}

} // namespace idemlab::ui
