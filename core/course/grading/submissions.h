#pragma once

#include "core/values/files.h"

namespace idemlab::grading {

inline constexpr std::string_view marksExtension = ".marks.toml";

struct Submission {
    std::string file;   // where it was found; inside an archive, "class.zip/path"
    std::string sender; // as a learning platform names the student, or else the file's name
    Expected<std::string> bytes;
};

/// Every submission in these files, folders and zips, and in zips inside them. One that cannot be read
/// holds the reason. A learning platform's own files are left out, and so is anything else that shares a
/// student's folder or zip with their work.
[[nodiscard]] std::vector<Submission> collectSubmissions(const std::vector<Path>& sources);

/// The assignments that the first readable hand-in answers.
[[nodiscard]] std::vector<std::string> assignmentsAnswered(const std::vector<Submission>& submissions);

} // namespace idemlab::grading
