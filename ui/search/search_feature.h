#pragma once

namespace idemlab::ui {

class MainWindow;

/// Find a failure, the verdict above the design, and the chart of orderings.
void installSearch(MainWindow& window);

} // namespace idemlab::ui
