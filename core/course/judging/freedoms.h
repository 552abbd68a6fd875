#pragma once

#include "core/course/lesson/lesson.h"

namespace idemlab::course {

/// `target`, with those changes from `start` to `work` that the freedoms allow. Clients and intents are
/// matched by name, and none is added.
[[nodiscard]] Scenario carryChanges(const Scenario& start, const Scenario& work, const Freedoms& freedoms,
                                    Scenario target);

/// What the student has altered that the task holds fixed, as a sentence; nothing if all is in order.
[[nodiscard]] std::optional<std::string> findForbiddenChange(const Task& task, const Scenario& work);

} // namespace idemlab::course
