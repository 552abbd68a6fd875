#pragma once

#include "core/course/lesson/setup.h"

namespace idemlab::course {

// These run inside readToml(). A field that is absent gives an empty list.

[[nodiscard]] std::vector<Condition> readConditions(const TomlNode* list);
[[nodiscard]] std::vector<Check> readChecks(const TomlNode* list, const Setup& setup, LessonFiles& files);

} // namespace idemlab::course
