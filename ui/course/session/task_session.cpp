#include "ui/course/session/task_session.h"

#include "core/course/judging/freedoms.h"

#include <QScopedValueRollback>

#include <fmt/ranges.h>

namespace idemlab::ui {
namespace {

constexpr int saveDelayMs = 250;
constexpr int judgeDelayMs = 60;

bool differsOnlyInStaging(Scenario one, const Scenario& other) {
    one.stage = other.stage;
    return one == other;
}

} // namespace

TaskSession::TaskSession(Document& document, course::Workbook& workbook, Place place)
    : document_(document), workbook_(workbook), place_(std::move(place)), id_(place_.id()),
      start_(startingDraft()), draft_(start_) {
    saveDelay_.setSingleShot(true);
    saveDelay_.setInterval(saveDelayMs);
    judgeDelay_.setSingleShot(true);
    judgeDelay_.setInterval(judgeDelayMs);
    connect(&saveDelay_, &QTimer::timeout, this,
            [this] { report(workbook_.save(id_, {done_, solutionShown_, draft_})); });
    connect(&judgeDelay_, &QTimer::timeout, this, &TaskSession::judgeWork);
    connect(&document, &Document::changed, this, &TaskSession::documentChanged);
    connect(&document, &Document::closing, this, [this] {
        if (!presenting_) {
            Q_EMIT left();
        }
    });
}

TaskSession::~TaskSession() {
    flush();
}

course::Draft TaskSession::startingDraft() const {
    course::Work work = course::startingWork(task());
    if (const exercise::Assignment* const assignment = place_.assignment()) {
        work.scenario = assignment->start;
        if (task().blocks && !work.blocks.empty()) {
            work.scenario = course::withBlocks(work.scenario, *task().blocks, work.blocks);
        }
    }
    // A scenario's own title and captions can give a prediction away.
    work.scenario.title = place_.lesson->title;
    work.scenario.bookmarks.clear();
    return {work};
}

void TaskSession::open() {
    const auto loaded = workbook_.load(id_);
    const course::TaskRecord record = loaded.value_or(course::TaskRecord());
    done_ = record.done;
    solutionShown_ = record.solutionShown;
    draft_ = record.draft.value_or(start_);
    if (!record.draft) {
        continueEarlierTask();
    }
    present();
    report(loaded.map([](const course::TaskRecord&) {}));
}

/// A fix starts from the run that the student broke, and an exercise from the design that they fixed.
void TaskSession::continueEarlierTask() {
    for (std::size_t index = 0; index < place_.index; ++index) {
        const course::Task& earlier = place_.lesson->tasks[index];
        const auto record = workbook_.peek(place_.at(index).id()).value_or(course::TaskRecord());
        if (!record.done || !record.draft) {
            continue;
        }
        const course::Work& work = record.draft->work;
        if (std::holds_alternative<course::ChangeTask>(task().demand) &&
            std::holds_alternative<course::StageTask>(earlier.demand) &&
            differsOnlyInStaging(earlier.start, task().start) &&
            !course::findForbiddenChange(earlier, work.scenario)) {
            draft_.work.scenario = work.scenario;
        } else if (place_.assignment() != nullptr && earlier.mayChange.contains(course::Freedom::Design) &&
                   work.scenario.designSource) {
            draft_.work.scenario.designSource = work.scenario.designSource;
            draft_.work.blocks = work.blocks;
        }
    }
}

void TaskSession::present() {
    // The lesson may have changed since the draft was saved.
    course::Work& work = draft_.work;
    std::erase_if(work.picks, [&](std::size_t pick) { return pick >= course::pickTexts(task()).size(); });
    if (task().blocks) {
        std::erase_if(work.blocks,
                      [&](const std::string& name) { return task().blocks->find(name) == nullptr; });
        course::BlockChoice parked;
        for (const QString& name : QString::fromStdString(workbook_.note("blocks:" + id_)).split('\n')) {
            if (task().blocks->find(name.toStdString()) != nullptr) {
                parked.push_back(name.toStdString());
            }
        }
        for (const course::BlockChoice& known : {start_.work.blocks, parked, work.blocks}) {
            blocksByDesign_[task().blocks->assemble(known)] = known;
        }
    }
    work.scenario = usesWorkbench() ? work.scenario : start_.work.scenario;
    judging_.stop();
    helping_.stop();
    judgement_.reset();
    judged_.reset();
    pickJudgements_.clear();
    hint_.clear();
    hintLevel_ = 0;

    Player& player = document_.player();
    presenting_ = true;
    player.setLimit(predictionOpen() ? std::optional<std::size_t>(0) : std::nullopt);
    player.setOutcomeHidden(predictionOpen());
    report(document_.open({work.scenario, {}}));
    document_.setKeptElsewhere();
    if (!usesWorkbench()) {
        watch(work.scenario);
    }
    player.setSeenBy(task().view);
    if (const auto* const predict = std::get_if<course::PredictTask>(&task().demand); predictionOpen()) {
        const std::size_t shown = predict->shownDirections;
        player.setLimit(shown == 0 ? 0 : editing::stepsThrough(player.trace(), shown - 1));
        player.setPlayhead(player.trace().events.size());
    }
    presenting_ = false;
    usesWorkbench() ? judgeWork() : judgePicks();
    Q_EMIT draftReplaced();
    Q_EMIT changed();
}

void TaskSession::watch(const Scenario& scenario) {
    const QScopedValueRollback own(presenting_, true);
    report(loadDesignOf(scenario, {}).and_then([&](const std::shared_ptr<const Design>& design) {
        return course::play(scenario).map([&](Trace trace) {
            trace.title = place_.lesson->title;
            document_.showTrace(std::make_shared<const Trace>(std::move(trace)), design->source);
        });
    }));
    Q_EMIT changed();
}

bool TaskSession::predictionOpen() const {
    return std::holds_alternative<course::PredictTask>(task().demand) && draft_.work.picks.empty();
}

bool TaskSession::isExploration() const {
    const auto* const choose = std::get_if<course::ChooseTask>(&task().demand);
    return choose != nullptr && choose->explore;
}

bool TaskSession::usesWorkbench() const {
    return !std::holds_alternative<course::PredictTask>(task().demand) &&
           !std::holds_alternative<course::ChooseTask>(task().demand);
}

CastLimits TaskSession::castLimits() const {
    if (place_.assignment() != nullptr) {
        return {.provider = false, .scenario = false}; // the grader brings its own provider
    }
    using enum course::Freedom;
    const course::Freedoms& may = task().mayChange;
    CastLimits limits{.keys = may.contains(Keys) || may.contains(Clients),
                      .retries = may.contains(Retries) || may.contains(Clients),
                      .requests = may.contains(Requests),
                      .newcomers = may.contains(Newcomers),
                      .provider = may.contains(Provider),
                      .scenario = false};
    for (const Client& client : task().start.clients) {
        limits.given.insert(client.name);
    }
    return limits;
}

void TaskSession::documentChanged() {
    if (presenting_) {
        return;
    }
    // Such as the live server's trace, which a prediction must not hold back.
    if (!usesWorkbench()) {
        Q_EMIT left();
        return;
    }
    if (Scenario scenario = document_.portableScenario(); scenario != draft_.work.scenario) {
        draft_.work.scenario = std::move(scenario);
        if (const auto known = blocksByDesign_.find(document_.designText()); known != blocksByDesign_.end()) {
            draft_.work.blocks = known->second;
        }
        judgeDelay_.start();
        workChanged();
    } else {
        Q_EMIT changed();
    }
}

void TaskSession::workChanged() {
    // The timer is not restarted, so that steady typing cannot put the save off.
    if (!saveDelay_.isActive()) {
        saveDelay_.start();
    }
    Q_EMIT changed();
}

void TaskSession::flush() {
    if (saveDelay_.isActive()) {
        saveDelay_.stop();
        report(workbook_.save(id_, {done_, solutionShown_, draft_}));
    }
}

void TaskSession::setBlocks(const course::BlockChoice& blocks) {
    if (!task().blocks) {
        return;
    }
    Scenario next = course::withBlocks(draft_.work.scenario, *task().blocks, blocks);
    if (draft_.work.scenario.designSource && draft_.work.scenario.design.ends_with(".php")) {
        next.design = draft_.work.scenario.design;
    }
    blocksByDesign_[task().blocks->assemble(blocks)] = blocks;
    draft_.work.blocks = blocks;
    document_.leaveTrace();
    document_.change(next, tr("Change blocks"));
    workChanged();
}

bool TaskSession::blocksWroteDesign() const {
    return task().blocks && task().blocks->assemble(draft_.work.blocks) == draft_.work.scenario.designSource;
}

void TaskSession::rememberBlocks() {
    report(workbook_.setNote("blocks:" + id_, fmt::format("{}", fmt::join(draft_.work.blocks, "\n"))));
}

void TaskSession::setAnswer(const std::string& answer) {
    if (std::exchange(draft_.answer, answer) != answer) {
        workChanged();
    }
}

void TaskSession::markDone() {
    if (!std::exchange(done_, true) && usesWorkbench()) {
        putAside(course::Occasion::Passed);
    }
    hint_.clear();
    saveDelay_.start();
    flush();
    Q_EMIT changed();
}

void TaskSession::markSolutionShown() {
    solutionShown_ = true;
    workChanged();
    flush();
}

void TaskSession::restore(const course::Draft& draft) {
    putAside(course::Occasion::Reset);
    draft_ = draft;
    present();
    workChanged();
}

void TaskSession::putAside(course::Occasion occasion) {
    const std::vector<course::Attempt> earlier = attempts();
    if (usesWorkbench() && draft_ != start_ &&
        std::ranges::count(earlier, draft_, &course::Attempt::draft) == 0) {
        report(workbook_.addAttempt(id_, occasion, draft_));
    }
}

void TaskSession::report(const Expected<void>& outcome) {
    if (!outcome) {
        Q_EMIT failed(outcome.error());
    }
}

} // namespace idemlab::ui
