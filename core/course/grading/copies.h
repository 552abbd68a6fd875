#pragma once

#include "core/course/exercise/assignment.h"

namespace idemlab::grading {

/// Tells a known design by its code, whatever its comments, layout and names.
class CopyDetector {
public:
    explicit CopyDetector(const exercise::Assignment& assignment);

    /// Such as "the built-in claim-first" or "the solution".
    [[nodiscard]] std::optional<std::string> originalOf(const Design& design) const;

private:
    std::map<std::string, std::string> originals_; // by skeleton
};

} // namespace idemlab::grading
