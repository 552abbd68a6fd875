#pragma once

#include "core/course/judging/judge.h"

namespace idemlab::course {

/// Judges a run by conditions, with one finding for each.
[[nodiscard]] Judgement judgeConditions(const std::vector<Condition>& conditions, const Trace& trace);

/// Carries the student's changes into each check, and stops at the first that fails.
[[nodiscard]] Judgement runChecks(const Task& task, const std::vector<Check>& checks, const Scenario& work,
                                  const KeepGoing& keepGoing);

/// Its title, or else what it does.
[[nodiscard]] std::string checkTitle(const Check& check);

/// The first step that breaks one of the properties.
[[nodiscard]] std::optional<std::pair<std::size_t, Violation>> findViolation(const Trace& trace,
                                                                             PropertySet properties);

} // namespace idemlab::course
