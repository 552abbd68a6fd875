#pragma once

#include "core/course/archive/archive.h"
#include "core/course/judging/judge.h"

namespace idemlab::course {

/// A lesson's folder, made from a run that carries its design or names a built-in. It has the student predict
/// the run, stage its failure if it has one, and fix the design if some built-in design is a solution.
[[nodiscard]] Expected<FileSet> draftLesson(const std::string& title, const Scenario& run,
                                            const KeepGoing& keepGoing = {});

} // namespace idemlab::course
