#include "core/course/lesson/course.h"

#include "core/course/exercise/assignment.h"
#include "core/course/lesson/reading.h"

#include <fmt/format.h>

namespace idemlab::course {
namespace {

Expected<Page> loadPage(const Path& file) {
    return readTextFile(file).and_then([&](const std::string& markdown) -> Expected<Page> {
        const std::string_view text = trimmed(markdown);
        if (!text.starts_with("# ")) {
            return fail("a page starts with its title, such as: # Glossary", pathText(file), 1);
        }
        const std::size_t end = std::min(text.find('\n'), text.size());
        return Page{lowerCase(pathText(file.stem())), std::string(trimmed(text.substr(2, end - 2))),
                    std::string(trimmed(text.substr(end))), file};
    });
}

template <typename Part>
void addPart(Expected<Part> part, std::vector<Part>& parts, Course& course) {
    if (!part) {
        course.errors.push_back(part.error());
    } else if (std::ranges::count(parts, part->name, &Part::name) > 0) {
        course.errors.push_back(
            {fmt::format("the name '{}' is used twice", part->name), pathText(course.root)});
    } else {
        parts.push_back(std::move(*part));
    }
}

void collect(const Path& folder, Course& course, std::size_t& visited) {
    const bool holdsPages = lowerCase(pathText(folder.filename())) == "pages";
    for (const Path& path : listFolder(folder)) {
        const std::string name = lowerCase(pathText(path.filename()));
        if (++visited > maxCourseEntries) {
            return;
        }
        if (name == lessonFileName) {
            addPart(loadLesson(folder), course.lessons, course);
        } else if (name == exercise::assignmentFileName) {
            course.assignments.push_back(folder);
        } else if (holdsPages && name.ends_with(".md")) {
            addPart(loadPage(path), course.pages, course);
        } else {
            collect(path, course, visited);
        }
    }
}

} // namespace

Expected<Course> loadCourse(const Path& root) {
    // A lesson is named after its folder, which "." or a trailing slash would hide.
    std::error_code ignored;
    const bool named = root.has_filename() && root.filename() != "." && root.filename() != "..";
    Course course{
        .root = (named ? root : std::filesystem::weakly_canonical(root / ".", ignored)).lexically_normal()};
    course.root = course.root.has_filename() ? course.root : course.root.parent_path();
    std::size_t visited = 0;
    collect(course.root, course, visited);
    if (visited > maxCourseEntries) {
        return fail(fmt::format("this holds more than {} files and folders. Name the lessons' own folder",
                                maxCourseEntries),
                    pathText(root));
    }
    if (course.lessons.empty() && course.assignments.empty() && course.errors.empty()) {
        return fail(fmt::format("this is not a folder with a {} or an {} in it", lessonFileName,
                                exercise::assignmentFileName),
                    pathText(root));
    }
    return course;
}

const Course& builtInCourse() {
    static const Course course = loadCourse(":/lessons").value();
    return course;
}

} // namespace idemlab::course
