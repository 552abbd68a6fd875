#include "core/course/judging/hints.h"

#include "core/course/judging/checks.h"
#include "core/course/judging/stage_words.h"
#include "core/sim/library.h"
#include "core/trace/sentences.h"
#include "core/values/overloaded.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::course {
namespace {

struct HintRequest {
    const Task& task;
    const Work& work;
    std::size_t level;
    const KeepGoing& keepGoing;
};

/// Rules out a wrong pick that the student has not tried; `skipped` others come before it.
std::string ruleOut(const HintRequest& request, std::size_t skipped, bool withReason) {
    const std::vector<std::string> texts = pickTexts(request.task);
    std::string hint = "Only what you have not tried yet is left.";
    for (std::size_t pick = 0; pick < texts.size(); ++pick) {
        if (std::ranges::count(request.work.picks, pick) > 0) {
            continue;
        }
        if (const Judgement judgement = judge(request.task, {.picks = {pick}}, request.keepGoing);
            !judgement.passed) {
            hint = fmt::format("It is not “{}”. {}", texts[pick], withReason ? judgement.reason : "");
            if (skipped-- == 0) {
                break;
            }
        }
    }
    return hint;
}

std::string hintPrediction(const HintRequest& request, const PredictTask& predict) {
    const std::vector<Direction>& stage = request.task.start.stage;
    if (request.level == 0) {
        return stage.empty() ? "Each client sends its request in turn, and nothing is lost."
                             : "What will happen: " + tellDirections(stage);
    }
    const auto trace = play(request.task.start);
    if (request.level == 2 || !trace) {
        return ruleOut(request, 0, false);
    }
    const Snapshot end = finalSnapshot(*trace);
    const auto property = predict.ask.property();
    return fmt::format("After the staging, clients with no answer retry if they may. In all, {} sent. Follow "
                       "each one through the design, and ask what it finds. {}",
                       end.attempts.size() == 1 ? "1 request is"
                                                : fmt::format("{} requests are", end.attempts.size()),
                       property ? meaningOf(*property) : "");
}

/// A run that would finish the task: the solution or, where a pack has left that out, the search's.
std::optional<Scenario> findWinningRun(const HintRequest& request, const StageTask& stage) {
    if (request.task.solution) {
        return request.task.solution->scenario;
    }
    SearchOptions options{.properties = {}, .maxStates = 200'000};
    options.onProgress = [&](std::int64_t) { return !request.keepGoing || request.keepGoing(); };
    for (const Condition& condition : stage.require) {
        if (const auto property = condition.measure.property(); property && condition.isMetBy("yes")) {
            options.properties.add(*property);
        }
    }
    const auto design = loadDesignOf(request.work.scenario, {});
    if (!design || options.properties.empty()) {
        return std::nullopt;
    }
    return search(request.work.scenario, **design, options).value_or(SearchResult()).counterexample;
}

std::string hintMissingTrouble(const Trace& own, const Trace& winning) {
    const std::vector<std::string> has = troublesIn(own);
    std::vector<std::string> missing = troublesIn(winning);
    std::erase_if(missing, [&](const std::string& trouble) { return std::ranges::count(has, trouble) > 0; });
    const std::string yours = has.empty() ? "Nothing goes wrong in your run yet."
                                          : fmt::format("Your run has {}.", fmt::join(has, " and "));
    return missing.empty()
               ? yours + " What counts now is the order of the steps: drag one, or stage it elsewhere."
               : fmt::format("{} Try {}.", yours, fmt::join(missing, " and "));
}

std::string hintStaging(const HintRequest& request, const StageTask& stage) {
    const Judgement judgement = judge(request.task, request.work);
    const auto own = play(request.work.scenario);
    if (!own || !judgement.reason.empty()) {
        return judgement.reason;
    }
    std::string gap = judgeConditions(stage.require, *own).reason;
    const auto winning = request.level == 0 ? std::nullopt : findWinningRun(request, stage);
    if (!winning) {
        return gap;
    }
    if (request.level == 1) {
        return hintMissingTrouble(*own, play(*winning).value_or(Trace()));
    }
    const auto differs = std::ranges::mismatch(request.work.scenario.stage, winning->stage);
    const bool continues =
        differs.in1 == request.work.scenario.stage.end() && differs.in2 != winning->stage.end();
    return (continues
                ? "Go on from your staging like this: " + tellDirections({differs.in2, winning->stage.end()})
                : "One run that does it: " + tellDirections(winning->stage)) +
           "\nRight-click a step for all that can happen there.";
}

/// One change to the student's blocks that brings them nearer to the solution's.
std::string hintBlocks(const BlockSet& set, const BlockChoice& own, const BlockChoice& solved) {
    const auto lacking = [](const BlockChoice& choice) {
        return [&choice](const std::string& name) { return std::ranges::count(choice, name) == 0; };
    };
    const auto title = [&](const std::string& name) {
        const Block* const block = set.find(name);
        return "“" + (block != nullptr ? block->title : name) + "”";
    };
    const auto missing = std::ranges::find_if(solved, lacking(own));
    const auto extra = std::ranges::find_if(own, lacking(solved));
    if (missing != solved.end() || extra != own.end()) {
        return (missing != solved.end() ? "Try the block " + title(*missing) + ". " : "") +
               (extra != own.end() ? "You can do without " + title(*extra) + "." : "");
    }
    const auto steps = [&](BlockChoice choice) {
        std::erase_if(choice, [&](const std::string& name) {
            return set.slotOf(*set.find(name)).pick != Pick::Ordered;
        });
        return choice;
    };
    const BlockChoice ownSteps = steps(own);
    const BlockChoice solvedSteps = steps(solved);
    const auto differs = std::ranges::mismatch(ownSteps, solvedSteps);
    return differs.in1 == ownSteps.end() || differs.in2 == solvedSteps.end()
               ? ""
               : "You have the right blocks. Move " + title(*differs.in2) + " before " + title(*differs.in1) +
                     ".";
}

/// The lines of the design that led to the step.
std::string hintLines(const Trace& trace, std::size_t step) {
    std::set<int> lines;
    for (const std::size_t cause : causalPast(trace, step)) {
        const Event& event = trace.events[cause];
        if (event.line > 0 &&
            (event.statement || event.kind == EventKind::Memory || !event.effects.empty())) {
            lines.insert(event.line);
        }
    }
    return lines.empty()
               ? ""
               : fmt::format("The failing run goes through line{} {} of your design. What could another "
                             "request, or a fault, change just before each? ",
                             lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
}

std::string hintChange(const HintRequest& request) {
    const Judgement judgement = judge(request.task, request.work, request.keepGoing);
    const auto trace = judgement.refutation ? play(*judgement.refutation) : fail(Error());
    if (!trace) {
        return judgement.reason;
    }
    const auto violation = findViolation(*trace, judgement.violated);
    if (request.level == 0) {
        const std::vector<std::string> troubles = troublesIn(*trace);
        return (troubles.empty() ? "It fails even with no fault staged. "
                                 : fmt::format("It fails with {}. ", fmt::join(troubles, " and "))) +
               (violation ? "The rule it breaks: " + std::string(meaningOf(violation->second.property))
                          : judgement.reason);
    }
    std::string story = violation ? explainStep(*trace, violation->first)
                                  : "The failing run: " + tellDirections(judgement.refutation->stage);
    if (request.level == 1 || !request.task.mayChange.contains(Freedom::Design)) {
        return story;
    }
    const auto& blocks = request.task.blocks;
    const auto& solution = request.task.solution;
    if (blocks && solution && solution->blocks &&
        blocks->assemble(request.work.blocks) == request.work.scenario.designSource) {
        return hintBlocks(*blocks, request.work.blocks, *solution->blocks);
    }
    std::string lines = hintLines(*trace, violation ? violation->first : trace->events.size() - 1);
    return lines.empty() ? story : lines;
}

std::string hintChoice(const HintRequest& request, const ChooseTask& choose) {
    if (choose.explore) {
        return fmt::format("Open {} and step through each run.",
                           counted(std::int64_t(*choose.explore), "option"));
    }
    if (request.level > 0) {
        return ruleOut(request, request.level - 1, true);
    }
    const Judgement last = judge(request.task, request.work, request.keepGoing);
    const auto trace = last.refutation ? play(*last.refutation) : fail(Error());
    if (const auto violation = trace ? findViolation(*trace, last.violated) : std::nullopt) {
        return "Why your last choice fails: " + explainStep(*trace, violation->first);
    }
    return "For each option, try to think of one run that would prove it wrong.";
}

} // namespace

std::string makeHint(const Task& task, const Work& work, std::size_t level, const KeepGoing& keepGoing) {
    const HintRequest request{task, work, level, keepGoing};
    const std::string made =
        std::visit(Overloaded{
                       [&](const PredictTask& predict) { return hintPrediction(request, predict); },
                       [&](const StageTask& stage) { return hintStaging(request, stage); },
                       [&](const ChangeTask&) { return hintChange(request); },
                       [&](const ChooseTask& choose) { return hintChoice(request, choose); },
                       [](const ExerciseTask&) { return std::string(); },
                   },
                   task.demand);
    return std::string(trimmed((level < task.hints.size() ? task.hints[level] + "\n" : "") + made));
}

} // namespace idemlab::course
