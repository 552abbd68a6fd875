#pragma once

#include "core/course/exercise/grade.h"
#include "core/sim/library.h"
#include "tests/support/testing.h"

namespace idemlab::exercise {

inline const Assignment& builtIn(const std::string& name) {
    static std::map<std::string, Assignment> loaded;
    if (!loaded.contains(name)) {
        auto assignment = loadAssignment(name);
        if (!assignment) {
            qFatal("%s", assignment.error().describe().c_str());
        }
        loaded.emplace(name, std::move(*assignment));
    }
    return loaded.at(name);
}

inline Answer solutionOf(const std::string& name) {
    return builtIn(name).key.value().solution;
}

/// A built-in design, or a file of tests/fixtures/exercise.
inline std::string sourceOf(const std::string& name) {
    return loadDesign(name, testing::sourcePath("tests/fixtures/exercise")).value()->source;
}

inline std::string replaced(const std::string& text, const char* old, const char* fresh) {
    const QString before = QString::fromStdString(text);
    if (!before.contains(old)) {
        qFatal("no such text: %s", old);
    }
    return QString(before).replace(old, fresh).toStdString();
}

/// The four scores that the program gives.
inline QList<double> scoresOf(const Grade& grade) {
    return {grade.parts[0].score, grade.parts[1].score, grade.parts[2].score, grade.parts[3].score};
}

inline QString complaintsOf(const Grade& grade) {
    QString text;
    for (const PartGrade& part : grade.parts) {
        for (const Remark& remark : part.remarks) {
            text += remark.good ? "" : QString::fromStdString(remark.text) + "\n";
        }
    }
    return text;
}

inline const QStringList exercises{"design-the-record", "concurrent-first-use", "reject-key-reuse"};

} // namespace idemlab::exercise
