#pragma once

#include "core/course/grading/gradebook.h"
#include "ui/exercise/pieces.h"

namespace idemlab::ui {

/// One student's feedback, with a box for the instructor's score beside each part. The explanation comes
/// first, beside the model answer, because it is the part that always needs a person.
class MarkingPane : public Pile {
    Q_OBJECT
public:
    using Change = std::function<void(grading::Mark&)>;

    MarkingPane();

    void present(const exercise::Assignment& assignment, const grading::Standing& standing);
    void focusExplanation();

Q_SIGNALS:
    /// `student` is a Result's identity, and `digest` its digest.
    void marked(const std::string& student, const std::string& digest, const Change& change);
    void runChosen(const Scenario& run);
    /// The assignment's starting point, with the student's design.
    void designWanted(const Scenario& start);
    /// Enter was pressed in the explanation's box.
    void nextWanted();

private:
    void addPart(const grading::Standing& standing, const exercise::PartGrade& part);
    void addComment(const grading::Standing& standing);
};

} // namespace idemlab::ui
