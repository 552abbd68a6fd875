#pragma once

#include "core/course/lesson/setup.h"

namespace idemlab::course {

// These run inside readToml().

/// What a lesson hands down to its tasks.
struct TaskDefaults {
    Setup setup;
    Panels panels;
};

struct TaskWithSetup {
    Task task;
    Setup setup; // which its solution changes
};

[[nodiscard]] Panels readPanels(const TomlNode* list, const Panels& otherwise);
[[nodiscard]] TaskWithSetup readTask(const TomlNode& table, const TaskDefaults& defaults,
                                     const std::vector<std::string>& takenNames, LessonFiles& files);
[[nodiscard]] Solution readSolution(const TomlNode& table, const TaskWithSetup& solved, LessonFiles& files);

} // namespace idemlab::course
