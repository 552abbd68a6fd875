#include "core/course/grading/marks.h"

#include "core/course/grading/submissions.h"
#include "core/values/toml.h"

#include <fmt/format.h>

namespace idemlab::grading {
namespace {

using exercise::Part;

double readScore(const TomlNode& node, int most) {
    const Value& number = node.scalar;
    const double score = number.isInt()     ? static_cast<double>(number.asInt())
                         : number.isFloat() ? number.asFloat()
                                            : -1;
    if (score < 0 || score > most) {
        node.reject(fmt::format("'{}' must be a number from 0 to {}", node.name, most));
    }
    return score;
}

Mark readMark(const TomlNode& table, const exercise::Assignment& assignment) {
    std::vector<std::string> known(Names<Part>::all.begin(), Names<Part>::all.end());
    known.insert(known.end(), {"comment", "digest"});
    const TomlFields fields(table, known);
    Mark mark;
    for (const Part part : allOf<Part>()) {
        if (const TomlNode* const score = fields.find(nameOf(part))) {
            mark.scores[part] = readScore(*score, assignment.pointsFor(part));
        }
    }
    if (const TomlNode* const comment = fields.find("comment")) {
        mark.comment = comment->text();
    }
    if (const TomlNode* const digest = fields.find("digest")) {
        mark.digest = digest->word();
    }
    return mark;
}

} // namespace

Expected<Marks> loadMarks(const Path& file, const exercise::Assignment& assignment) {
    Marks marks;
    const auto read = [&](const TomlNode& root) {
        const TomlFields fields(root, {"format", "assignment", "students"});
        if (const TomlNode& name = fields.require("assignment"); lowerCase(name.word()) != assignment.name) {
            name.reject(
                fmt::format("these marks are for {}, not {}", shortened(name.word(), 60), assignment.name));
        }
        if (const TomlNode* const students = fields.find("students")) {
            for (const TomlNode& student : students->members()) {
                marks[student.name] = readMark(student, assignment);
            }
        }
    };
    return readTextFile(file)
        .and_then([&](const std::string& text) { return readToml(text, pathText(file), marksFormat, read); })
        .map([&] { return std::move(marks); });
}

Expected<void> saveMarks(const Path& file, const exercise::Assignment& assignment, const Marks& marks) {
    std::string text =
        fmt::format("format = {}\nassignment = {}\n", marksFormat, tomlString(assignment.name));
    for (const auto& [student, mark] : marks) {
        text += fmt::format("\n[students.{}]\n", tomlKey(student));
        for (const auto& [part, score] : mark.scores) {
            text += fmt::format("{} = {}\n", nameOf(part), score);
        }
        text += fmt::format("comment = {}\ndigest = {}\n", tomlString(mark.comment), tomlString(mark.digest));
    }
    return writeTextFile(file, text);
}

Path marksFileFor(const exercise::Assignment& assignment, const Path& source) {
    std::error_code unreadable;
    const Path folder = std::filesystem::is_directory(source, unreadable) ? source : source.parent_path();
    return folder / pathFromText(assignment.name + std::string(marksExtension)).filename();
}

} // namespace idemlab::grading
