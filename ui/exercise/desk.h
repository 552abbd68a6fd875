#pragma once

#include "core/course/exercise/assignment.h"
#include "ui/document/document.h"

namespace idemlab::ui {

/// What the lesson around an answer form lends to it.
struct Surroundings {
    Scenario start;                       // what the workbench opens with
    std::function<QWidget*()> makeBlocks; // empty if the design can only be typed
    QAction* editCast = nullptr;
};

/// What the pages of the answer form share: the assignment, the answer, and the workbench beside them.
/// The unsafe alternative has the workbench to itself. For every other part the editor holds the student's
/// own design, and each edit goes into the answer.
class Desk : public QObject {
    Q_OBJECT
public:
    Desk(Document& document, exercise::Assignment assignment, Surroundings surroundings);

    [[nodiscard]] Document& document() const { return document_; }
    [[nodiscard]] const exercise::Assignment& assignment() const { return assignment_; }
    [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }
    [[nodiscard]] const exercise::Answer& own() const { return own_; }
    /// The student's answer, or the worked solution while that is on show.
    [[nodiscard]] const exercise::Answer& shown() const;
    [[nodiscard]] bool showsSolution() const { return showsSolution_; }
    [[nodiscard]] bool holdsUnsafe() const { return holdsUnsafe_; }
    [[nodiscard]] bool designIsUntouched() const { return shown().design == startingDesign_; }

    /// Call after each opening of the document.
    void load(exercise::Answer answer);
    void showSolution(bool shown);
    /// Gives the workbench to the part.
    void turnTo(exercise::Part part);
    /// For a control that already shows the change.
    void edit(const std::function<void(exercise::Answer&)>& change);
    /// For a change that adds or removes controls.
    void reshape(const std::function<void(exercise::Answer&)>& change);

    /// Puts the run on the workbench, where Undo takes it off again.
    void replace(Scenario run) const;
    /// Plays the staging on the design in the editor.
    void openStaging(Scenario staging) const;
    /// A run from feedback. One on another design can only be watched, so that no work is replaced.
    void open(const Scenario& run) const;
    /// The code of the key's designs stays hidden until the student has seen the solution.
    void watch(const Scenario& run) const;
    /// Whether the workbench has a run that could go into the answer.
    [[nodiscard]] bool canTakeRun() const;

Q_SIGNALS:
    void edited();
    /// The page must be built again.
    void reshaped();
    /// The student's own design is about to make room for the unsafe one.
    void parkingDesign();

private:
    [[nodiscard]] bool isSecret(const std::string& source) const;
    void followEditor();

    Document& document_;
    exercise::Assignment assignment_;
    Surroundings surroundings_;
    std::string startingDesign_;
    exercise::Answer own_;
    Scenario parked_; // the run that does not have the workbench
    bool loaded_ = false;
    bool holdsUnsafe_ = false;
    bool showsSolution_ = false;
};

} // namespace idemlab::ui
