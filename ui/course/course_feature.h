#pragma once

namespace idemlab::ui {

class MainWindow;

/// Adds the course: its map, its lessons on the workbench, Hand in, packs, and making lessons from a run.
void installCourse(MainWindow& window);

} // namespace idemlab::ui
