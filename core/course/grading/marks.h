#pragma once

#include "core/course/exercise/assignment.h"

namespace idemlab::grading {

/// What the instructor decided about one student.
struct Mark {
    std::map<exercise::Part, double> scores; // in place of the program's
    std::string comment;
    std::string digest; // of the submission that was marked
    bool operator==(const Mark&) const = default;
};

/// By student ID, or by name where there is none.
using Marks = std::map<std::string, Mark>;

inline constexpr int marksFormat = 1;

/// Refuses the marks of another assignment, and a score above a part's points.
[[nodiscard]] Expected<Marks> loadMarks(const Path& file, const exercise::Assignment& assignment);
[[nodiscard]] Expected<void> saveMarks(const Path& file, const exercise::Assignment& assignment,
                                       const Marks& marks);

/// Beside the submissions, so that a later download into the same folder finds the same marks.
[[nodiscard]] Path marksFileFor(const exercise::Assignment& assignment, const Path& source);

} // namespace idemlab::grading
