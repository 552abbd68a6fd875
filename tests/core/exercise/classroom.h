#pragma once

#include "core/course/grading/reports.h"
#include "tests/core/exercise/answers.h"

#include <QTemporaryDir>

#include <algorithm>

namespace idemlab::grading {

inline const std::string race = "concurrent-first-use";

/// A hand-in that earns the 90 points that the program can give.
inline std::string handInOf(const std::string& name, const std::string& id) {
    return exercise::writeHandIn({name, id, {{race, exercise::solutionOf(race)}}});
}

/// A folder of submissions, with a space and an accent in its path.
class Classroom {
public:
    explicit Classroom(const FileSet& files) {
        std::filesystem::create_directories(folder);
        for (const auto& [name, bytes] : files) {
            std::filesystem::create_directories((folder / pathFromText(name)).parent_path());
            if (!writeFile(folder / pathFromText(name), bytes)) {
                qFatal("cannot write %s", name.c_str());
            }
        }
    }

    [[nodiscard]] Gradebook grade(unsigned threads = 0) const {
        const exercise::Assignment& assignment = exercise::builtIn(race);
        return {assignment, gradeSubmissions(assignment, collectSubmissions({folder}), {threads})};
    }

    QTemporaryDir scratch;
    Path folder = pathFromText(scratch.filePath("rendus d'été").toStdString());
};

/// Each student's name and score, such as "Ada 90/100".
inline QStringList scoresIn(const Gradebook& book) {
    QStringList lines;
    for (const Standing& each : book.standings()) {
        lines << QString("%1 %2/%3")
                     .arg(QString::fromStdString(each.result->name))
                     .arg(each.grade.score())
                     .arg(each.grade.maxScore());
    }
    return lines;
}

} // namespace idemlab::grading
