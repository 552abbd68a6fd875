#pragma once

#include "core/course/lesson/lesson.h"

namespace idemlab::course {

/// What is wrong with a task as its author wrote it, one sentence each. Empty if its starting point fails
/// and its solution passes. An exercise is proved by its own grader.
[[nodiscard]] std::vector<std::string> findFlaws(const Task& task);

} // namespace idemlab::course
