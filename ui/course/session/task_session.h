#pragma once

#include "core/course/workbook/workbook.h"
#include "ui/course/session/syllabus.h"
#include "ui/document/background_job.h"
#include "ui/document/document.h"
#include "ui/staging/cast_limits.h"

#include <QTimer>

namespace idemlab::ui {

/// A student at work on one task. It puts the task on the workbench, saves each change to the workbook,
/// and has it judged off the UI thread.
class TaskSession : public QObject {
    Q_OBJECT
public:
    TaskSession(Document& document, course::Workbook& workbook, Place place);
    ~TaskSession() override;

    /// Call once the signals are connected, and again to take up what another window has saved.
    void open();

    [[nodiscard]] const Place& place() const { return place_; }
    [[nodiscard]] const course::Task& task() const { return place_.task(); }
    [[nodiscard]] const course::Draft& draft() const { return draft_; }
    [[nodiscard]] const Scenario& startingScenario() const { return start_.work.scenario; }
    [[nodiscard]] bool solutionShown() const { return solutionShown_; }
    /// It was finished at some time, and has not been put back to its start.
    [[nodiscard]] bool isDone() const { return done_ && draft_ != start_; }
    [[nodiscard]] bool predictionOpen() const;
    [[nodiscard]] bool isExploration() const;
    /// Whether the student's work is what is on the workbench, and not a pick from a list.
    [[nodiscard]] bool usesWorkbench() const;
    /// Only what the task lets the student change.
    [[nodiscard]] CastLimits castLimits() const;

    /// Of the work, or of the last pick. While isJudging(), it is of the work before.
    [[nodiscard]] const std::optional<course::Judgement>& judgement() const { return judgement_; }
    [[nodiscard]] bool isJudging() const { return judgeDelay_.isActive() || judging_.isRunning(); }
    /// Whether the guess or option is right; nothing until that may be known.
    [[nodiscard]] std::optional<bool> verdictOn(std::size_t pick) const;

    void pick(std::size_t option);
    void setBlocks(const course::BlockChoice& blocks);
    /// Whether the design is still the one that the blocks wrote.
    [[nodiscard]] bool blocksWroteDesign() const;
    /// So that they come back with their design, also after a restart.
    void rememberBlocks();
    void setAnswer(const std::string& answer);
    void markDone();
    void markSolutionShown();

    /// Puts the run that fails a check on the timeline, or leaves one that could only be watched.
    void toggleRefutation();
    [[nodiscard]] bool hasUnseenRefutation() const;
    [[nodiscard]] bool watchesOtherRun() const { return document_.isReadOnly(); }

    [[nodiscard]] bool canHint() const;
    /// Each call goes one level further, and after the last starts again.
    void askForHint();
    [[nodiscard]] const std::string& hint() const { return hint_; }
    [[nodiscard]] std::size_t hintLevel() const { return hintLevel_; }
    [[nodiscard]] bool hasSolution() const;
    [[nodiscard]] bool canShowSolution() const { return hasSolution() && (usesWorkbench() || !isDone()); }
    void showSolution();

    /// These keep the present work as an attempt.
    void putAside(course::Occasion occasion);
    void reset() { restore(start_); }
    void restore(const course::Draft& draft);
    [[nodiscard]] std::vector<course::Attempt> attempts() const { return workbook_.attempts(id_); }

    /// Saves what is pending now.
    void flush();
    [[nodiscard]] bool isStale() const { return !saveDelay_.isActive() && workbook_.changedElsewhere(id_); }

Q_SIGNALS:
    void changed();
    /// The draft was replaced as a whole, by loading or restoring it.
    void draftReplaced();
    /// Something else is being opened on the workbench.
    void left();
    void failed(const idemlab::Error& error);

private:
    [[nodiscard]] course::Draft startingDraft() const;
    void present();
    void watch(const Scenario& scenario);
    void documentChanged();
    void workChanged();
    void judgeWork();
    void judgePicks();
    void continueEarlierTask();
    void report(const Expected<void>& outcome);

    Document& document_;
    course::Workbook& workbook_;
    Place place_;
    std::string id_;
    course::Draft start_;
    course::Draft draft_;
    bool done_ = false;
    bool solutionShown_ = false;
    bool presenting_ = false;
    std::optional<course::Judgement> judgement_;
    std::optional<Scenario> judged_; // the parts of the work that the judgement depends on
    std::map<std::size_t, course::Judgement> pickJudgements_;
    std::map<std::string, course::BlockChoice> blocksByDesign_; // so that Undo moves the blocks too
    std::string hint_;
    std::size_t hintLevel_ = 0;
    QTimer saveDelay_;
    QTimer judgeDelay_;
    BackgroundJob judging_;
    BackgroundJob helping_;
};

} // namespace idemlab::ui
