#include "core/course/lesson/reading.h"
#include "core/course/lesson/task_reader.h"

#include <fmt/format.h>

namespace idemlab::course {
namespace {

std::vector<Setup> readLessonFile(const TomlNode& root, Lesson& lesson, LessonFiles& files) {
    const TomlFields fields(root, Setup::fieldsAnd({"format", "title", "summary", "kind", "short_course",
                                                    "source", "panels", "tasks"}));
    lesson.title = fields.require("title").word();
    lesson.summary = readWordOr(fields.find("summary"));
    if (const TomlNode* const kind = fields.find("kind")) {
        lesson.kind = kind->choice<LessonKind>();
    }
    if (const TomlNode* const shortCourse = fields.find("short_course")) {
        lesson.shortCourse = shortCourse->boolean();
    }
    for (const TomlNode& source : readOneOrMore(fields.find("source"))) {
        if (!lowerCase(source.word()).starts_with("https://")) {
            source.reject("a source is a link that starts with https://");
        }
        lesson.sources.push_back(source.word());
    }
    const Panels usual{Panel::Staging, Panel::Code,    Panel::Outcome,
                       Panel::Clients, Panel::Records, Panel::Properties};
    const TaskDefaults defaults{Setup().changedBy(fields, files), readPanels(fields.find("panels"), usual)};
    std::vector<Setup> setups;
    for (const TomlNode& item : readAtMost(fields.require("tasks"), maxLessonEntries)) {
        auto [task, setup] = readTask(item, defaults, namesOf(lesson.tasks), files);
        lesson.tasks.push_back(std::move(task));
        setups.push_back(std::move(setup));
    }
    return setups;
}

void readSolutionFile(const TomlNode& root, Lesson& lesson, const std::vector<Setup>& setups) {
    std::vector<std::string> known = namesOf(lesson.tasks);
    known.emplace_back("format");
    const TomlFields fields(root, known);
    LessonFiles files{lesson.folder};
    for (std::size_t i = 0; i < lesson.tasks.size(); ++i) {
        if (const TomlNode* const table = fields.find(lesson.tasks[i].name)) {
            lesson.tasks[i].solution = readSolution(*table, {lesson.tasks[i], setups[i]}, files);
        }
    }
}

/// Shares the text out among the lesson and its tasks, by its headings.
Expected<void> readSections(std::string_view markdown, const Path& origin, Lesson& lesson) {
    std::map<std::string, std::string*> sections{{"takeaway", &lesson.takeaway}};
    for (Task& task : lesson.tasks) {
        sections[task.name] = &task.text;
        sections["after " + task.name] = &task.after;
    }
    std::vector<std::string> headings;
    for (const auto& [heading, text] : sections) {
        headings.push_back(heading);
    }
    std::string* section = &lesson.opening;
    int number = 0;
    bool inCode = false;
    for (const std::string_view line : splitLines(markdown)) {
        ++number;
        inCode = inCode != line.starts_with("```");
        if (inCode || !trimmed(line).starts_with("## ")) {
            *section += fmt::format("{}\n", line);
            continue;
        }
        const std::string heading = lowerCase(trimmed(trimmed(line).substr(3)));
        if (!sections.contains(heading)) {
            return fail(fmt::format("the heading '{}' names no task. {}", shortened(heading, 60),
                                    suggestion(heading, headings)),
                        pathText(origin), number);
        }
        section = sections[heading];
    }
    sections[""] = &lesson.opening;
    for (const auto& [heading, text] : sections) {
        *text = std::string(trimmed(*text));
    }
    return {};
}

Expected<void> readTomlFile(const Path& path, const std::function<void(const TomlNode&)>& read) {
    return readTextFile(path).and_then(
        [&](const std::string& text) { return readToml(text, pathText(path), lessonFormat, read); });
}

} // namespace

Expected<Lesson> loadLesson(const Path& folder) {
    Lesson lesson{.name = pathText(folder.filename()), .folder = folder};
    const Path tasks = findFile(folder, lessonFileName).value_or(folder / lessonFileName);
    LessonFiles files{folder, {tasks}};
    std::vector<Setup> setups;
    auto read =
        readTomlFile(tasks, [&](const TomlNode& root) { setups = readLessonFile(root, lesson, files); });
    if (const auto text = findFile(folder, lessonTextFileName); read && text) {
        files.read.insert(*text);
        read = readTextFile(*text).and_then(
            [&](const std::string& markdown) { return readSections(markdown, *text, lesson); });
    }
    if (const auto solutions = findFile(folder, solutionFileName); read && solutions) {
        read =
            readTomlFile(*solutions, [&](const TomlNode& root) { readSolutionFile(root, lesson, setups); });
    }
    lesson.files = std::move(files.read);
    return read.map([&] { return std::move(lesson); });
}

} // namespace idemlab::course
