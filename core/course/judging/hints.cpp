#include "core/course/judging/hints.h"

#include "core/course/judging/checks.h"
#include "core/course/judging/stage_words.h"
#include "core/sim/library.h"
#include "core/trace/sentences.h"
#include "core/trace/terms.h"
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
    std::string hint = translate("Hint", "Only what you have not tried yet is left.");
    for (std::size_t pick = 0; pick < texts.size(); ++pick) {
        if (std::ranges::count(request.work.picks, pick) > 0) {
            continue;
        }
        if (const Judgement judgement = judge(request.task, {.picks = {pick}}, request.keepGoing);
            !judgement.passed) {
            hint =
                translate("Hint", "It is not “%1”. %2").arg(texts[pick], withReason ? judgement.reason : "");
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
        return stage.empty()
                   ? translate("Hint", "Each client sends its request in turn, and nothing is lost.")
                   : translate("Hint", "What will happen: %1").arg(tellDirections(stage));
    }
    const auto trace = play(request.task.start);
    if (request.level == 2 || !trace) {
        return ruleOut(request, 0, false);
    }
    const Snapshot end = finalSnapshot(*trace);
    const auto property = predict.ask.property();
    const Phrase sent = end.attempts.size() == 1 ? translate("Hint", "In all, 1 request is sent.")
                                                 : translate("Hint", "In all, %n requests are sent.", nullptr,
                                                             end.attempts.size());
    return translate("Hint", "After the staging, clients with no answer retry if they may. %1 Follow each "
                             "one through the design, and ask what it finds. %2")
        .arg(sent, property ? meaningOf(*property) : "");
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
    const std::string yours = has.empty() ? translate("Hint", "Nothing goes wrong in your run yet.")
                                          : translate("Hint", "Your run has %1.").arg(joinedWithAnd(has));
    return missing.empty()
               ? translate("Hint",
                           "%1 What counts now is the order of the steps: drag one, or stage it elsewhere.")
                     .arg(yours)
               : translate("Hint", "%1 Try %2.").arg(yours, joinedWithAnd(missing));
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
    return (continues ? translate("Hint", "Go on from your staging like this: %1")
                            .arg(tellDirections({differs.in2, winning->stage.end()}))
                      : translate("Hint", "One run that does it: %1").arg(tellDirections(winning->stage))) +
           "\n" + translate("Hint", "Right-click a step for all that can happen there.").text();
}

/// One change to the student's blocks that brings them nearer to the solution's.
std::string hintBlocks(const BlockSet& set, const BlockChoice& own, const BlockChoice& solved) {
    const auto lacking = [](const BlockChoice& choice) {
        return [&choice](const std::string& name) { return std::ranges::count(choice, name) == 0; };
    };
    const auto title = [&](const std::string& name) {
        const Block* const block = set.find(name);
        return block != nullptr ? block->title : name;
    };
    const auto missing = std::ranges::find_if(solved, lacking(own));
    const auto extra = std::ranges::find_if(own, lacking(solved));
    if (missing != solved.end() || extra != own.end()) {
        return (missing != solved.end() ? translate("Hint", "Try the block “%1”.").arg(title(*missing)) + " "
                                        : "") +
               (extra != own.end() ? translate("Hint", "You can do without “%1”.").arg(title(*extra)) : "");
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
               : translate("Hint", "You have the right blocks. Move “%1” before “%2”.")
                     .arg(title(*differs.in2), title(*differs.in1));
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
    return lines.empty() ? ""
                         : translate("Hint",
                                     "The failing run goes through line(s) %1 of your design. What could "
                                     "another request, or a fault, change just before each?",
                                     nullptr, lines.size())
                               .arg(fmt::to_string(fmt::join(lines, ", ")));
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
        return (troubles.empty() ? translate("Hint", "It fails even with no fault staged.")
                                 : translate("Hint", "It fails with %1.").arg(joinedWithAnd(troubles))) +
               " " +
               (violation
                    ? translate("Hint", "The rule it breaks: %1").arg(meaningOf(violation->second.property))
                    : judgement.reason);
    }
    std::string story =
        violation ? explainStep(*trace, violation->first)
                  : translate("Hint", "The failing run: %1").arg(tellDirections(judgement.refutation->stage));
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
        return translate("Hint", "Open %n option(s) and step through each run.", nullptr, *choose.explore);
    }
    if (request.level > 0) {
        return ruleOut(request, request.level - 1, true);
    }
    const Judgement last = judge(request.task, request.work, request.keepGoing);
    const auto trace = last.refutation ? play(*last.refutation) : fail(Error());
    if (const auto violation = trace ? findViolation(*trace, last.violated) : std::nullopt) {
        return translate("Hint", "Why your last choice fails: %1").arg(explainStep(*trace, violation->first));
    }
    return translate("Hint", "For each option, try to think of one run that would prove it wrong.");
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
