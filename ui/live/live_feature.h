#pragma once

namespace idemlab::ui {

class MainWindow;

/// Adds the live server and the verifier to the Tools menu.
void installLive(MainWindow& window);

} // namespace idemlab::ui
