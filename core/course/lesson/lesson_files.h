#pragma once

#include "core/values/files.h"
#include "core/values/toml.h"

#include <set>

namespace idemlab::course {

/// Reads the files that a lesson names, and remembers which they were. Used inside readToml().
struct LessonFiles {
    Path folder;
    std::set<Path> read;

    /// A bare name is a file of the built-in folder, if that has one; anything else lies beside `beside`.
    [[nodiscard]] static Path locate(const TomlNode& mention, const Path& beside,
                                     const std::string& builtInFolder, const std::string& extension);
    [[nodiscard]] std::string text(const Path& path, const TomlNode& mention);
};

} // namespace idemlab::course
