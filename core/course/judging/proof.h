#pragma once

#include "core/course/lesson/lesson.h"

namespace idemlab::course {

/// What is wrong with a task as its author wrote it, one sentence each. Empty if its starting point fails
/// and its solution passes. For an exercise, that is its blocks; the assignment has a test of its own.
[[nodiscard]] std::vector<std::string> findFlaws(const Task& task);

} // namespace idemlab::course
