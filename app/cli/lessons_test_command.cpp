#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/course/exercise/grade.h"
#include "core/course/judging/proof.h"
#include "core/course/lesson/course.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

/// Prints one line for a lesson or an assignment, and one for each of its flaws. Gives whether it has none.
bool reportFlaws(const std::string& name, const std::vector<std::string>& flaws) {
    showProgress({});
    print(fmt::format("{:<5} {}\n", flaws.empty() ? "ok" : "FAIL", name));
    for (const std::string& flaw : flaws) {
        print("      " + flaw + "\n");
    }
    return flaws.empty();
}

std::vector<std::string> findLessonFlaws(const course::Lesson& lesson) {
    std::vector<std::string> flaws;
    for (const course::Task& task : lesson.tasks) {
        showProgress(lesson.name + ": " + task.name);
        for (const std::string& flaw : course::findFlaws(task)) {
            flaws.push_back(task.name + ": " + flaw);
        }
    }
    return flaws;
}

Expected<ExitStatus> testLessons(const Arguments& arguments) {
    auto course = course::loadCourse(pathFromText(arguments.text("DIR", ":/lessons")));
    if (!course) {
        return fail(course.error());
    }
    const std::size_t found = course->lessons.size() + course->assignments.size() + course->errors.size();
    int failed = 0;
    for (const course::Lesson& lesson : course->lessons) {
        failed += reportFlaws(lesson.name, findLessonFlaws(lesson)) ? 0 : 1;
    }
    for (const Path& folder : course->assignments) {
        const std::string name = pathText(folder.filename());
        showProgress(name);
        if (const auto assignment =
                exercise::loadAssignment(pathText(folder / exercise::assignmentFileName))) {
            failed += reportFlaws("assignment " + name, exercise::selfTest(*assignment)) ? 0 : 1;
        } else {
            course->errors.push_back(assignment.error());
        }
    }
    showProgress({});
    for (const Error& error : course->errors) {
        printError(error.describe() + "\n");
    }
    print(fmt::format("{} found, {} failed, {} unreadable.\n", found, failed, course->errors.size()));
    if (!course->errors.empty()) {
        return ExitStatus::BadInput;
    }
    return failed > 0 ? ExitStatus::Broken : ExitStatus::Holds;
}

} // namespace

Command lessonsTestCommand() {
    return {"lessons test",
            "Prove that each task's solution passes and its starting point fails",
            {{"DIR", "", "A lesson, an assignment, or a folder of them. The default is the built-in course"}},
            testLessons};
}

} // namespace idemlab
