#include "ui/course/session/syllabus.h"

#include <QCoreApplication>

#include <algorithm>

namespace idemlab::ui {
namespace {

const course::ExerciseTask* exerciseOf(const course::Task& task) {
    return std::get_if<course::ExerciseTask>(&task.demand);
}

course::Lesson lessonAround(const exercise::Assignment& assignment, const std::string& source) {
    const course::Task task{
        .name = assignment.name,
        .goal = QCoreApplication::translate("Syllabus", "Fill in each part of your answer").toStdString(),
        .panels = {Panel::Outcome, Panel::Clients, Panel::Records, Panel::Properties, Panel::Log},
        .demand = course::ExerciseTask{source}};
    return {.name = assignment.name, .title = assignment.title, .summary = assignment.task, .tasks = {task}};
}

Expected<std::shared_ptr<const Syllabus>> makeSyllabus(course::Course content,
                                                       std::vector<std::string> lone) {
    if (!content.errors.empty()) {
        return fail(content.errors.front());
    }
    auto syllabus = std::make_shared<Syllabus>();
    syllabus->content = std::move(content);
    const auto add = [&](const std::string& source) {
        return exercise::loadAssignment(source).map([&](exercise::Assignment assignment) {
            syllabus->assignments.emplace(source, std::move(assignment));
        });
    };
    Expected<void> added;
    for (const course::Lesson& lesson : syllabus->content.lessons) {
        for (const course::Task& task : lesson.tasks) {
            if (const auto* const exercise = exerciseOf(task)) {
                added = added.and_then([&] { return add(exercise->nameOrFolder); });
                std::erase(lone, exercise->nameOrFolder);
            }
        }
    }
    for (const std::string& source : lone) {
        added = added.and_then([&] { return add(source); }).map([&] {
            syllabus->loneAssignments.push_back(lessonAround(syllabus->assignments.at(source), source));
        });
    }
    return added.map([&] { return std::shared_ptr<const Syllabus>(syllabus); });
}

std::vector<Place> allTasksOf(const Syllabus& syllabus) {
    std::vector<Place> places;
    for (const auto* const lessons : {&syllabus.content.lessons, &syllabus.loneAssignments}) {
        for (const course::Lesson& lesson : *lessons) {
            for (std::size_t index = 0; index < lesson.tasks.size(); ++index) {
                places.push_back({syllabus.shared_from_this(), &lesson, index});
            }
        }
    }
    return places;
}

} // namespace

std::string Place::id() const {
    const std::string course = syllabus->isBuiltIn() ? "" : pathText(syllabus->content.root.filename()) + "/";
    if (const auto* const exercise = exerciseOf(task())) {
        const bool ownFolder = pathFromText(exercise->nameOrFolder).has_parent_path();
        return "exercise:" + (ownFolder ? course : "") + assignment()->name;
    }
    return course + lesson->name + "/" + task().name;
}

const exercise::Assignment* Place::assignment() const {
    const auto* const exercise = exerciseOf(task());
    return exercise != nullptr ? &syllabus->assignments.at(exercise->nameOrFolder) : nullptr;
}

std::size_t Place::lessonNumber() const {
    const std::vector<Place> all = syllabus->lessons(lesson->kind);
    const auto found = std::ranges::find(all, lesson, &Place::lesson);
    return found == all.end() || lesson->kind == course::LessonKind::Assignment
               ? 0
               : static_cast<std::size_t>(found - all.begin()) + 1;
}

std::shared_ptr<const Syllabus> Syllabus::builtIn() {
    static const auto syllabus =
        makeSyllabus(course::builtInCourse(), exercise::builtInAssignments()).value();
    return syllabus;
}

Expected<std::shared_ptr<const Syllabus>> Syllabus::load(const Path& root) {
    return course::loadCourse(root).and_then([](course::Course content) {
        std::vector<std::string> folders;
        std::ranges::transform(content.assignments, std::back_inserter(folders), pathText);
        return makeSyllabus(std::move(content), std::move(folders));
    });
}

bool Syllabus::isBuiltIn() const {
    return pathText(content.root).starts_with(":/");
}

QString Syllabus::title() const {
    return isBuiltIn() ? QCoreApplication::translate("Syllabus", "Safe retries with idempotency keys")
                       : QString::fromStdString(pathText(content.root.filename()));
}

std::vector<Place> Syllabus::lessons(course::LessonKind kind) const {
    std::vector<Place> places;
    for (const course::Lesson& lesson : content.lessons) {
        if (lesson.kind == kind) {
            places.push_back({shared_from_this(), &lesson});
        }
    }
    return places;
}

std::vector<Place> Syllabus::exercises() const {
    std::vector<Place> places = allTasksOf(*this);
    std::set<std::string> seen;
    std::erase_if(places, [&](const Place& place) {
        return place.assignment() == nullptr || !seen.insert(place.id()).second;
    });
    return places;
}

std::optional<Place> Syllabus::find(const std::string& taskId) const {
    const std::vector<Place> places = allTasksOf(*this);
    const auto found = std::ranges::find(places, taskId, &Place::id);
    return found == places.end() ? std::nullopt : std::optional(*found);
}

std::size_t countDone(const Place& lesson, const std::set<std::string>& done) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < lesson.lesson->tasks.size(); ++index) {
        count += done.count(lesson.at(index).id());
    }
    return count;
}

Place firstOpenTask(const Place& lesson, const std::set<std::string>& done) {
    for (std::size_t index = 0; index < lesson.lesson->tasks.size(); ++index) {
        if (!done.contains(lesson.at(index).id())) {
            return lesson.at(index);
        }
    }
    return lesson.at(0);
}

} // namespace idemlab::ui
