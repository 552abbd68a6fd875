#pragma once

#include "core/course/archive/archive.h"
#include "core/course/lesson/course.h"

namespace idemlab::course {

inline constexpr int packFormat = 1;
inline constexpr std::string_view packExtension = ".idemlab-pack";

/// The students' copy: only the files that the tasks name, and assignments without their answer keys.
[[nodiscard]] Expected<FileSet> packFiles(const Course& course);

/// Writes that copy as a zip archive, and gives the number of its files.
[[nodiscard]] Expected<std::size_t> writePack(const Course& course, const Path& file);

/// Unpacks below `shelf`, in place of any earlier pack of the same name, and gives the course's folder.
/// A pack that cannot be used changes nothing.
[[nodiscard]] Expected<Path> installPack(const Path& file, const Path& shelf);

/// Creates the folders that the files need.
[[nodiscard]] Expected<void> writeFiles(const FileSet& files, const Path& folder);

} // namespace idemlab::course
