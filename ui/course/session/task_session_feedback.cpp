#include "core/course/judging/freedoms.h"
#include "core/course/judging/hints.h"
#include "ui/course/session/task_session.h"

namespace idemlab::ui {
namespace {

using PickJudgements = std::map<std::size_t, course::Judgement>;

/// The parts of the work that a change task's checks take from it.
Scenario judgedPart(const course::Task& task, const Scenario& work) {
    return course::carryChanges(task.start, work, task.mayChange, task.start);
}

/// Whether the student could go on working in this run, with none of their changes lost or added.
bool canHoldWork(const course::Task& task, const Scenario& run, const Scenario& work) {
    const auto names = [](const Scenario& scenario) {
        std::set<std::string> all;
        std::ranges::transform(scenario.clients, std::inserter(all, all.end()), &Client::name);
        return all;
    };
    return judgedPart(task, run) == judgedPart(task, work) &&
           (task.mayChange == course::Freedoms{course::Freedom::Design} ||
            std::ranges::includes(names(run), names(task.start)));
}

} // namespace

void TaskSession::judgeWork() {
    const bool isChange = std::holds_alternative<course::ChangeTask>(task().demand);
    const Scenario part = isChange ? judgedPart(task(), draft_.work.scenario) : draft_.work.scenario;
    if (place_.assignment() == nullptr && std::exchange(judged_, part) != part) {
        judging_.start(
            [place = place_, work = draft_.work](const course::KeepGoing& keepGoing) {
                return course::judge(place.task(), work, keepGoing);
            },
            [this](const course::Judgement& judgement) {
                judgement_ = judgement;
                if (judgement.passed && !judgeDelay_.isActive()) {
                    // What the student has brought about may lie beyond the playhead.
                    if (!done_) {
                        document_.player().setPlayhead(document_.player().trace().events.size());
                    }
                    markDone();
                } else if (judgement.passed) {
                    judged_.reset();
                }
                Q_EMIT changed();
            });
    }
    Q_EMIT changed();
}

void TaskSession::pick(std::size_t option) {
    const bool isPrediction = std::holds_alternative<course::PredictTask>(task().demand);
    if (isPrediction && !predictionOpen()) {
        return;
    }
    std::erase(draft_.work.picks, option);
    draft_.work.picks.push_back(option);
    judgement_.reset();
    if (isPrediction) {
        markDone();
    }
    judgePicks();
    workChanged();
}

void TaskSession::judgePicks() {
    if (draft_.work.picks.empty()) {
        return;
    }
    const auto judgeAll = [place = place_, picks = draft_.work.picks,
                           known = pickJudgements_](const course::KeepGoing& keepGoing) {
        PickJudgements all = known;
        const bool isPrediction = std::holds_alternative<course::PredictTask>(place.task().demand);
        for (std::size_t pick = 0; pick < course::pickTexts(place.task()).size(); ++pick) {
            if (!all.contains(pick) && (isPrediction || std::ranges::count(picks, pick) > 0)) {
                all[pick] = course::judge(place.task(), {.picks = {pick}}, keepGoing);
            }
        }
        return all;
    };
    judging_.start(judgeAll, [this](const PickJudgements& all) {
        const std::size_t last = draft_.work.picks.back();
        const course::Judgement& judgement = all.at(last);
        const auto* const choose = std::get_if<course::ChooseTask>(&task().demand);
        pickJudgements_ = all;
        judgement_ = judgement;
        Player& player = document_.player();
        player.setLimit({});
        player.setOutcomeHidden(false);
        player.setSeenBy({});
        watch(choose == nullptr ? task().start
                                : judgement.refutation.value_or(choose->options[last].scenario));
        if (choose != nullptr &&
            (choose->explore ? draft_.work.picks.size() >= choose->explore : judgement.passed)) {
            markDone();
        }
        Q_EMIT changed();
    });
}

std::optional<bool> TaskSession::verdictOn(std::size_t pick) const {
    const auto found = pickJudgements_.find(pick);
    return found == pickJudgements_.end() ? std::nullopt : std::optional(found->second.passed);
}

void TaskSession::toggleRefutation() {
    if (watchesOtherRun()) {
        document_.leaveTrace();
        return;
    }
    if (!judgement_ || !judgement_->refutation || isJudging()) {
        return;
    }
    Scenario run = *judgement_->refutation;
    run.title = place_.lesson->title;
    if (canHoldWork(task(), run, draft_.work.scenario)) {
        document_.change(run, tr("Open the failing run"));
    } else {
        watch(run);
    }
    Player& player = document_.player();
    player.setSeenBy({});
    player.setPlayhead(player.trace().events.size());
    for (const auto& [property, step] : finalSnapshot(player.trace()).brokenAt) {
        if (judgement_->violated.contains(property)) {
            player.explain(step);
        }
    }
}

bool TaskSession::hasUnseenRefutation() const {
    if (!judgement_ || !judgement_->refutation) {
        return false;
    }
    const Scenario& failing = *judgement_->refutation;
    const auto world = [](const Scenario& of) {
        return std::tie(of.clients, of.intents, of.database, of.provider, of.processes);
    };
    if (world(failing) != world(document_.scenario())) {
        return true;
    }
    // Other directions can give the same steps, as when the play-out does what one of them says.
    const auto stepsOf = [](const Scenario& run) {
        std::vector<std::optional<Direction>> steps;
        const Trace trace = course::play(run).value_or(Trace());
        std::ranges::transform(trace.events, std::back_inserter(steps), exactDirection);
        return steps;
    };
    return failing.stage != document_.scenario().stage && stepsOf(failing) != stepsOf(draft_.work.scenario);
}

bool TaskSession::canHint() const {
    return place_.assignment() == nullptr &&
           (!isDone() || (usesWorkbench() && judgement_ && !judgement_->passed));
}

void TaskSession::askForHint() {
    const std::size_t level = hintLevel_ % course::hintLevels;
    helping_.start(
        [place = place_, work = draft_.work, level](const course::KeepGoing& keepGoing) {
            return course::makeHint(place.task(), work, level, keepGoing);
        },
        [this, level](const std::string& hint) {
            hint_ = hint;
            hintLevel_ = level + 1;
            // The second hint tells the failing run by its step numbers.
            if (level == 1 && usesWorkbench() && hasUnseenRefutation() && !watchesOtherRun()) {
                toggleRefutation();
            }
            Q_EMIT changed();
        });
}

bool TaskSession::hasSolution() const {
    return usesWorkbench() ? task().solution && place_.assignment() == nullptr : !isExploration();
}

void TaskSession::showSolution() {
    markSolutionShown();
    const std::optional<course::Solution>& solution = task().solution;
    if (!usesWorkbench()) {
        helping_.start(
            [place = place_](const course::KeepGoing& keepGoing) {
                return course::findRightPick(place.task(), keepGoing);
            },
            [this](const std::optional<std::size_t>& right) {
                if (right) {
                    pick(*right);
                }
            });
    } else if (solution) {
        putAside(course::Occasion::SolutionShown);
        Scenario solved = solution->scenario;
        solved.title = place_.lesson->title;
        if (task().blocks && solution->blocks) {
            solved = course::withBlocks(solved, *task().blocks, *solution->blocks);
            blocksByDesign_[task().blocks->assemble(*solution->blocks)] = *solution->blocks;
        }
        document_.leaveTrace();
        document_.change(solved, tr("Show solution"));
    }
}

} // namespace idemlab::ui
