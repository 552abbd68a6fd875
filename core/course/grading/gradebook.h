#pragma once

#include "core/course/grading/marks.h"
#include "core/course/grading/results.h"

#include <algorithm>

namespace idemlab::grading {

/// A result with the instructor's marks applied, as every report shows it.
struct Standing {
    const Result* result = nullptr;
    exercise::Grade grade; // a marked part has its mark as its score, and is no longer open
    std::vector<exercise::Part> marked;
    std::vector<std::string> flags;
    std::string comment;

    [[nodiscard]] bool isMarked(exercise::Part part) const { return std::ranges::count(marked, part) > 0; }
    /// The first thing that cost points, preferring one with a run to show. Null if nothing did.
    [[nodiscard]] const exercise::Remark* firstFailure() const;
    /// The error, or else the first failure, and then the flags.
    [[nodiscard]] std::string note() const;
};

/// A mistake, and how many of the class made it.
struct CommonFailure {
    exercise::Part part = exercise::Part::Outcome;
    const exercise::Remark* example = nullptr;
    std::size_t students = 0;
};

struct Gradebook {
    exercise::Assignment assignment;
    std::vector<Result> results;
    Marks marks;

    [[nodiscard]] Standing standingOf(const Result& result) const;
    [[nodiscard]] std::vector<Standing> standings() const;
    /// The parts that are worth points.
    [[nodiscard]] std::vector<exercise::Part> parts() const;
    /// The commonest first.
    [[nodiscard]] std::vector<CommonFailure> commonFailures() const;
    /// Such as "120 submissions, 2 not graded, 87 parts to mark. Median score 76."
    [[nodiscard]] std::string summary() const;
};

/// The part's score, "?" while it waits for the instructor, or "-" if the submission has no such part.
[[nodiscard]] std::string scoreText(const Standing& standing, exercise::Part part);

} // namespace idemlab::grading
