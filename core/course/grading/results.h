#pragma once

#include "core/course/exercise/grade.h"
#include "core/course/grading/submissions.h"

namespace idemlab::grading {

/// What the program made of one submission, before any marking.
struct Result {
    std::string name;
    std::string studentId;
    std::string file;
    std::string digest; // of the submission's bytes
    std::string error;  // why it could not be graded; every part then has no points
    std::string design;
    std::string explanation;
    exercise::Grade grade;
    std::vector<std::string> flags; // for the instructor's eye; they cost no points

    /// What marks are filed under.
    [[nodiscard]] const std::string& identity() const { return studentId.empty() ? name : studentId; }
};

struct GradingOptions {
    unsigned threads = 0; // 0 for one on each core
    /// Called with the number finished, on any of the grading threads, one call at a time.
    std::function<void(std::size_t)> onProgress;
    std::stop_token stop;
};

/// One result for each submission, in order of name. The results do not depend on the threads.
[[nodiscard]] std::vector<Result> gradeSubmissions(const exercise::Assignment& assignment,
                                                   const std::vector<Submission>& submissions,
                                                   const GradingOptions& options = {});

} // namespace idemlab::grading
