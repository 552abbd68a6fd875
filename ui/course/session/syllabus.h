#pragma once

#include "core/course/exercise/assignment.h"
#include "core/course/lesson/course.h"

#include <QString>

namespace idemlab::ui {

struct Syllabus;

/// One task of one lesson. It keeps its course alive.
struct Place {
    std::shared_ptr<const Syllabus> syllabus;
    const course::Lesson* lesson = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const course::Task& task() const { return lesson->tasks[index]; }
    [[nodiscard]] Place at(std::size_t other) const { return {syllabus, lesson, other}; }
    /// Its name in the workbook. An exercise has one name wherever it appears.
    [[nodiscard]] std::string id() const;
    /// Null unless the task is an exercise.
    [[nodiscard]] const exercise::Assignment* assignment() const;
    /// From 1, among the lessons of its kind; 0 for an assignment that stands alone.
    [[nodiscard]] std::size_t lessonNumber() const;
};

/// A course as the window offers it.
struct Syllabus : std::enable_shared_from_this<Syllabus> {
    course::Course content;
    std::map<std::string, exercise::Assignment> assignments; // by the name or folder that tasks give
    std::vector<course::Lesson> loneAssignments;             // as lessons of one task

    [[nodiscard]] static std::shared_ptr<const Syllabus> builtIn();
    /// Any mistake in any of its files fails the whole.
    [[nodiscard]] static Expected<std::shared_ptr<const Syllabus>> load(const Path& root);

    [[nodiscard]] bool isBuiltIn() const;
    [[nodiscard]] QString title() const;
    /// The first task of each.
    [[nodiscard]] std::vector<Place> lessons(course::LessonKind kind) const;
    /// Each exercise once, in its lesson if it has one.
    [[nodiscard]] std::vector<Place> exercises() const;
    [[nodiscard]] std::optional<Place> find(const std::string& taskId) const;
};

/// How many of the lesson's tasks are among those done.
[[nodiscard]] std::size_t countDone(const Place& lesson, const std::set<std::string>& done);
/// The lesson's first task that is not done, or else its first.
[[nodiscard]] Place firstOpenTask(const Place& lesson, const std::set<std::string>& done);

} // namespace idemlab::ui
