#pragma once

#include "core/course/lesson/lesson.h"

namespace idemlab::course {

/// A reference page, such as the glossary.
struct Page {
    std::string name;
    std::string title;
    std::string text; // Markdown, without its title
    Path file;
};

/// All that lies under one folder, in order of path.
struct Course {
    Path root;
    std::vector<Lesson> lessons;
    std::vector<Page> pages;
    std::vector<Path> assignments; // their folders
    std::vector<Error> errors;     // one for each lesson or page that could not be read
};

inline constexpr std::size_t maxCourseEntries = 20'000;

/// `root` is one lesson or assignment, or a folder of them. It fails if it holds none.
[[nodiscard]] Expected<Course> loadCourse(const Path& root);

[[nodiscard]] const Course& builtInCourse();

} // namespace idemlab::course
