#pragma once

#include "ui/document/background_job.h"
#include "ui/exercise/desk.h"
#include "ui/exercise/pieces.h"

class QLabel;

namespace idemlab::ui {

/// The answer to one assignment, in a narrow column beside the workbench. Every change is graded, off the
/// UI thread.
class ExerciseForm : public Card {
    Q_OBJECT
public:
    ExerciseForm(Document& document, exercise::Assignment assignment, Surroundings surroundings);
    ~ExerciseForm() override;

    [[nodiscard]] const Desk& desk() const { return desk_; }
    [[nodiscard]] std::string answerText() const;
    /// Call after each opening of the document. Empty text is a blank answer, and so is text that cannot be
    /// read.
    Expected<void> setAnswerText(const std::string& text);

Q_SIGNALS:
    void partShown();
    /// Feedback has arrived on the student's own answer.
    void graded(bool passes);
    void solutionShown();

private:
    void addTabs();
    void showPart(exercise::Part part);
    void grade();
    void showGrade();
    void showTotal();
    [[nodiscard]] bool isBegun(exercise::Part part) const;
    [[nodiscard]] bool lacksExplanation() const;

    Desk desk_;
    exercise::Part part_ = exercise::Part::Implementation;
    exercise::Grade grade_;
    std::optional<exercise::Answer> graded_; // what the latest grading was given
    std::map<exercise::Part, QPushButton*> tabs_;
    Pile* page_;
    QScrollArea* pageArea_;
    Pile* feedback_;
    QScrollArea* feedbackArea_;
    QLabel* total_;
    QString announcedTotal_;
    BackgroundJob job_;
};

} // namespace idemlab::ui
