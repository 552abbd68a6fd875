#pragma once

#include "core/course/judging/judge.h"

namespace idemlab::course {

/// A hint made from the student's own run or counterexample. Level 0 says what is wrong, 1 how it comes
/// about, and 2 what to try. It may search, so call it off the UI thread.
[[nodiscard]] std::string makeHint(const Task& task, const Work& work, std::size_t level,
                                   const KeepGoing& keepGoing = {});

} // namespace idemlab::course
