#include "core/course/judging/proof.h"

#include "core/course/exercise/grade.h"
#include "core/course/judging/checks.h"
#include "core/values/overloaded.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::course {
namespace {

using Flaws = std::vector<std::string>;

constexpr std::string_view blocksUnproved = "the task offers blocks, so its solution needs 'use'";

std::string failureText(const Judgement& judgement) {
    const auto unmet = std::ranges::find(judgement.findings, Standing::Unmet, &Finding::standing);
    return (unmet == judgement.findings.end() ? "" : "not met: " + unmet->text + ". ") + judgement.reason;
}

void comparePinnedAnswers(const Task& task, std::vector<std::string> right, Flaws& flaws) {
    std::vector<std::string> pinned = task.solution ? task.solution->answers : std::vector<std::string>();
    std::ranges::sort(pinned);
    std::ranges::sort(right);
    if (!pinned.empty() && pinned != right) {
        flaws.push_back(fmt::format("the solution answers {}, but running it gives {}",
                                    fmt::join(pinned, " and "), fmt::join(right, " and ")));
    }
}

Flaws provePrediction(const Task& task, const PredictTask& predict) {
    const auto right = findRightPick(task);
    if (!right) {
        return {"no option is right. " + judge(task, {.picks = {0}}).reason};
    }
    Flaws flaws;
    if (predict.guesses.size() < 2) {
        flaws.emplace_back("no option is wrong");
    }
    comparePinnedAnswers(task, {predict.guesses[*right].value}, flaws);
    return flaws;
}

Flaws proveChoice(const Task& task, const ChooseTask& choose) {
    Flaws flaws;
    std::vector<std::string> right;
    std::string refutations;
    for (std::size_t pick = 0; pick < choose.options.size(); ++pick) {
        const Judgement judgement = judge(task, {.picks = {pick}});
        const auto ownRun = play(choose.options[pick].scenario);
        if (!ownRun || (!judgement.passed && !judgement.refutation)) {
            flaws.push_back(fmt::format("option {} has no run to show: {}", pick + 1,
                                        ownRun ? judgement.reason : ownRun.error().describe()));
        } else if (judgement.passed) {
            right.push_back(std::to_string(pick + 1));
        } else {
            refutations += fmt::format(" Option {}: {}", pick + 1, judgement.reason);
        }
    }
    if (!choose.explore && (right.empty() || right.size() == choose.options.size())) {
        flaws.push_back(right.empty() ? "no option is right." + refutations : "no option is wrong");
    }
    comparePinnedAnswers(task, right, flaws);
    return flaws;
}

Flaws proveSolution(const Task& task) {
    const std::optional<BlockSet>& blocks = task.blocks;
    Flaws flaws;
    if (judge(task, startingWork(task)).passed) {
        flaws.emplace_back("the starting point already passes");
    }
    if (!task.solution) {
        flaws.push_back(fmt::format("{} has no solution for it", solutionFileName));
        return flaws;
    }
    const Solution& solution = *task.solution;
    if (const Judgement judgement = judge(task, {.scenario = solution.scenario}); !judgement.passed) {
        flaws.push_back("the solution fails: " + failureText(judgement));
    }
    if (blocks && !solution.blocks) {
        flaws.emplace_back(blocksUnproved);
    } else if (blocks && solution.blocks) {
        const Scenario built = withBlocks(solution.scenario, *blocks, *solution.blocks);
        const Judgement judgement =
            built == solution.scenario ? Judgement{.passed = true} : judge(task, {.scenario = built});
        if (!judgement.passed) {
            flaws.push_back("the solution's blocks fail: " + failureText(judgement));
        }
    }
    return flaws;
}

Flaws proveExercise(const Task& task, const ExerciseTask& named) {
    const auto assignment = exercise::loadAssignment(named.nameOrFolder);
    if (!assignment || !task.blocks) {
        return assignment ? Flaws() : Flaws{assignment.error().describe()};
    }
    if (!task.solution || !task.solution->blocks) {
        return {std::string(blocksUnproved)};
    }
    const auto design = compileDesign(task.blocks->assemble(*task.solution->blocks), "the solution's blocks");
    if (!design) {
        return {design.error().describe()};
    }
    Flaws flaws;
    for (const exercise::PartGrade& part : exercise::gradeDesign(*assignment, **design).parts) {
        const auto remark = std::ranges::find(part.remarks, false, &exercise::Remark::good);
        if (part.part == exercise::Part::Implementation && !part.earnedAll()) {
            flaws.push_back("the solution's blocks fail: " +
                            (remark == part.remarks.end() ? "" : remark->text));
        }
    }
    return flaws;
}

} // namespace

std::vector<std::string> findFlaws(const Task& task) {
    if (const auto start = play(task.start); !start) {
        return {"the starting point does not run: " + start.error().describe()};
    }
    return std::visit(Overloaded{
                          [&](const PredictTask& predict) { return provePrediction(task, predict); },
                          [&](const StageTask&) { return proveSolution(task); },
                          [&](const ChangeTask&) { return proveSolution(task); },
                          [&](const ChooseTask& choose) { return proveChoice(task, choose); },
                          [&](const ExerciseTask& exercise) { return proveExercise(task, exercise); },
                      },
                      task.demand);
}

} // namespace idemlab::course
