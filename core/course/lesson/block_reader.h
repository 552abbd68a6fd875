#pragma once

#include "core/course/lesson/blocks.h"
#include "core/course/lesson/lesson_files.h"

namespace idemlab::course {

inline constexpr int blockSetFormat = 1;
inline constexpr std::size_t maxBlocks = 200;

/// The block set that a field of a lesson names. It runs inside readToml().
[[nodiscard]] BlockSet readBlockSet(const TomlNode& mention, LessonFiles& files);

} // namespace idemlab::course
