#include "core/course/judging/judge.h"

#include "core/course/judging/checks.h"
#include "core/course/judging/freedoms.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/overloaded.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::course {
namespace {

Judgement judgePrediction(const Task& task, const PredictTask& predict, std::size_t pick) {
    const auto trace = play(task.start);
    if (!trace) {
        return {.reason = trace.error().describe()};
    }
    const auto actual = predict.ask.read(*trace, finalSnapshot(*trace));
    return {.passed = actual == predict.guesses[pick].value,
            .reason = translate("Task", "In the run: %1.").arg(predict.ask.phrase(actual))};
}

Judgement judgeStaging(const Task& task, const StageTask& stage, const Scenario& work) {
    if (const auto forbidden = findForbiddenChange(task, work)) {
        return {.reason = translate("Task", "%1 Undo it, or reset the task.").arg(*forbidden)};
    }
    const auto trace = play(work);
    if (!trace) {
        return {.reason = trace.error().describe()};
    }
    Judgement judgement = judgeConditions(stage.require, *trace);
    judgement.reason.clear();
    return judgement;
}

} // namespace

Work startingWork(const Task& task) {
    return {.scenario = task.start, .blocks = task.startBlocks};
}

Expected<Trace> play(const Scenario& scenario) {
    return loadDesignOf(scenario, {}).and_then([&](const auto& design) {
        return simulate(scenario, *design);
    });
}

Judgement judge(const Task& task, const Work& work, const KeepGoing& keepGoing) {
    const bool picked = !work.picks.empty() && work.picks.back() < pickTexts(task).size();
    return std::visit(Overloaded{
                          [&](const PredictTask& predict) {
                              return picked ? judgePrediction(task, predict, work.picks.back()) : Judgement();
                          },
                          [&](const StageTask& stage) { return judgeStaging(task, stage, work.scenario); },
                          [&](const ChangeTask& change) {
                              return runChecks(task, change.checks, work.scenario, keepGoing);
                          },
                          [&](const ChooseTask& choose) {
                              if (!picked) {
                                  return Judgement();
                              }
                              const Option& option = choose.options[work.picks.back()];
                              return runChecks(task, option.checks, option.scenario, keepGoing);
                          },
                          [](const ExerciseTask&) { return Judgement(); },
                      },
                      task.demand);
}

std::optional<std::size_t> findRightPick(const Task& task, const KeepGoing& keepGoing) {
    for (std::size_t pick = 0; pick < pickTexts(task).size(); ++pick) {
        if (judge(task, {.picks = {pick}}, keepGoing).passed) {
            return pick;
        }
    }
    return std::nullopt;
}

std::vector<std::string> pickTexts(const Task& task) {
    std::vector<std::string> texts;
    if (const auto* const predict = std::get_if<PredictTask>(&task.demand)) {
        std::ranges::transform(predict->guesses, std::back_inserter(texts), &Guess::text);
    }
    if (const auto* const choose = std::get_if<ChooseTask>(&task.demand)) {
        std::ranges::transform(choose->options, std::back_inserter(texts), &Option::text);
    }
    return texts;
}

} // namespace idemlab::course
