#pragma once

#include "core/course/lesson/lesson.h"

namespace idemlab::course {

/// What a student has made of a task.
struct Work {
    Scenario scenario;
    BlockChoice blocks;
    std::vector<std::size_t> picks; // guesses or options, in the order chosen
    bool operator==(const Work&) const = default;
};

enum class Standing { Met, Unmet, Untried };

/// One condition or check of a task.
struct Finding {
    std::string text;
    Standing standing = Standing::Untried;
    std::string detail; // the bounds of a search
};

struct Judgement {
    bool passed = false;
    std::string reason; // empty when there is nothing to add to the findings
    std::vector<Finding> findings;
    /// A run that shows the failure, and the properties by which it fails.
    std::optional<Scenario> refutation;
    PropertySet violated;
};

/// Called often while a search runs. Returning false abandons the judging.
using KeepGoing = std::function<bool()>;

[[nodiscard]] Work startingWork(const Task& task);

/// Plays a scenario on the design that it names or carries.
[[nodiscard]] Expected<Trace> play(const Scenario& scenario);

/// Runs the work. A prediction or a choice is judged by its last pick, and an exercise by its own grader.
[[nodiscard]] Judgement judge(const Task& task, const Work& work, const KeepGoing& keepGoing = {});

/// The first guess or option that passes.
[[nodiscard]] std::optional<std::size_t> findRightPick(const Task& task, const KeepGoing& keepGoing = {});

/// The texts of a task's guesses or options; empty for other tasks.
[[nodiscard]] std::vector<std::string> pickTexts(const Task& task);

} // namespace idemlab::course
