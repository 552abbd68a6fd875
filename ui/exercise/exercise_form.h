#pragma once

#include "ui/exercise/background_job.h"
#include "ui/exercise/desk.h"
#include "ui/exercise/pieces.h"

class QLabel;

namespace idemlab::ui {

/// The answer to one assignment, in a narrow column beside the workbench. Every change is graded, off the
/// UI thread. It expects the document to start at the assignment's `start`.
class ExerciseForm : public Card {
    Q_OBJECT
public:
    ExerciseForm(Document& document, exercise::Assignment assignment);
    ~ExerciseForm() override;

    [[nodiscard]] std::string answerText() const;
    /// Empty text is a blank answer. Text that cannot be read changes nothing.
    Expected<void> setAnswerText(const std::string& text);

Q_SIGNALS:
    /// The student has changed the answer.
    void changed();
    /// Feedback has arrived on the student's own answer.
    void graded(bool passes);
    void solutionShown();

private:
    void addTabs();
    void showPart(exercise::Part part);
    void grade();
    void showGrade();
    [[nodiscard]] bool isBegun(exercise::Part part) const;

    Desk desk_;
    exercise::Part part_ = exercise::Part::Implementation;
    exercise::Grade grade_;
    std::map<exercise::Part, QPushButton*> tabs_;
    Pile* page_;
    Pile* feedback_;
    QScrollArea* feedbackArea_;
    QLabel* total_;
    BackgroundJob job_;
};

} // namespace idemlab::ui
