#pragma once

#include <optional>
#include <string>

namespace idemlab::grading {

/// The student that a path in a download from Moodle, Canvas, Blackboard or Brightspace names.
[[nodiscard]] std::optional<std::string> senderIn(const std::string& path);

/// Whether the platform, or the instructor's marks and reports, put this file among the submissions.
[[nodiscard]] bool isPaperwork(const std::string& path);

} // namespace idemlab::grading
