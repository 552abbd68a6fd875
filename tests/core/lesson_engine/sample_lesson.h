#pragma once

#include "core/course/lesson/lesson.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

#include <algorithm>

namespace idemlab::testing {

/// A copy of tests/fixtures/lesson-1 that a test may change.
class SampleLesson {
public:
    SampleLesson() {
        std::filesystem::copy(sourcePath("tests/fixtures/lesson-1"), folder(),
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] Path scratch() const { return pathFromText(scratch_.path().toStdString()); }
    [[nodiscard]] Path folder() const { return scratch() / pathFromText("leçon"); }

    /// It throws if the file does not have `from`.
    void replace(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = readTextFile(folder() / file).value();
        QVERIFY(writeFile(folder() / file, text.replace(text.find(from), from.size(), to)));
    }

    [[nodiscard]] course::Task task(const std::string& name) const {
        const course::Lesson lesson = course::loadLesson(folder()).value();
        return *std::ranges::find(lesson.tasks, name, &course::Task::name);
    }

private:
    QTemporaryDir scratch_;
};

} // namespace idemlab::testing

#define VERIFY_CONTAINS(text, part)                                                                          \
    QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())
