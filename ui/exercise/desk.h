#pragma once

#include "core/course/exercise/assignment.h"
#include "ui/document/document.h"

namespace idemlab::ui {

/// What the pages of the answer form share: the assignment, the answer, and the workbench beside them.
class Desk : public QObject {
    Q_OBJECT
public:
    Desk(Document& document, exercise::Assignment assignment);

    [[nodiscard]] Document& document() const { return document_; }
    [[nodiscard]] const exercise::Assignment& assignment() const { return assignment_; }
    [[nodiscard]] const exercise::Answer& own() const { return own_; }
    /// The student's answer, or the worked solution while that is on show.
    [[nodiscard]] const exercise::Answer& shown() const;
    [[nodiscard]] bool showsSolution() const { return showsSolution_; }

    void load(exercise::Answer answer);
    void showSolution(bool shown);
    /// For a control that already shows the change.
    void edit(const std::function<void(exercise::Answer&)>& change);
    /// For a change that adds or removes controls.
    void reshape(const std::function<void(exercise::Answer&)>& change);

    /// Puts the run on the workbench, where Undo takes it off again.
    void open(Scenario run) const;
    /// The same, but it keeps the design that is in the editor.
    void openStaging(Scenario staging) const;
    /// Whether the workbench has a run that could go into the answer.
    [[nodiscard]] bool canTakeRun() const;

Q_SIGNALS:
    void edited();
    /// The page must be built again.
    void reshaped();

private:
    Document& document_;
    exercise::Assignment assignment_;
    exercise::Answer own_;
    bool showsSolution_ = false;
};

} // namespace idemlab::ui
