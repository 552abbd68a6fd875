#pragma once

#include "core/course/grading/gradebook.h"

namespace idemlab::grading {

/// For a terminal. A single submission also gets its whole feedback.
[[nodiscard]] std::string tableReport(const Gradebook& book);
[[nodiscard]] std::string jsonReport(const Gradebook& book);
[[nodiscard]] std::string csvReport(const Gradebook& book);
/// One page with no script and no link, of the commonest failures and everyone's scores.
[[nodiscard]] std::string htmlReport(const Gradebook& book);

/// Gradescope's results.json, for one student's files. A hand-in counts before a bare design.
[[nodiscard]] std::string gradescopeReport(const Gradebook& book);

/// A line for each remark on the part.
[[nodiscard]] std::string feedbackText(const exercise::PartGrade& part);

} // namespace idemlab::grading
