#pragma once

#include "core/course/exercise/assignment.h"

#include <stop_token>

namespace idemlab::exercise {

/// One thing that the grader found.
struct Remark {
    bool good = false;
    std::string topic; // the same for all who made this mistake, so that a class's can be counted
    std::string text;
    std::optional<Scenario> run; // shows it, and carries its design
    bool undecided = false;      // neither right nor shown to be wrong

    [[nodiscard]] std::string_view mark() const { return good ? "✓" : undecided ? "?" : "✗"; }
};

struct PartGrade {
    Part part = Part::Outcome;
    double score = 0;
    double maxScore = 0;
    /// The instructor decides: an explanation, an unfinished search, or a part that needs the absent key.
    bool open = false;
    std::vector<Remark> remarks;

    [[nodiscard]] bool earnedAll() const { return !open && score == maxScore; }
};

struct Grade {
    std::vector<PartGrade> parts; // in the order of Part, without those that are worth nothing

    [[nodiscard]] double score() const;
    [[nodiscard]] double maxScore() const;
    [[nodiscard]] const PartGrade* find(Part part) const;
    /// Whether nothing that the program can judge is wrong.
    [[nodiscard]] bool passes() const;
};

/// Runs every part. It is safe on a stranger's answer, and on many threads at once. After a stop is
/// requested, it soon returns a grade with open parts.
[[nodiscard]] Grade gradeAnswer(const Assignment& assignment, const Answer& answer,
                                const std::stop_token& stop = {});

/// The implementation part alone. Any column may play a role, since nobody says which does.
[[nodiscard]] Grade gradeDesign(const Assignment& assignment, const Design& design,
                                const std::stop_token& stop = {});

/// One sentence for each thing wrong with the assignment itself: a solution or reference that loses points,
/// a starting point that earns them, or a faulty design that passes.
[[nodiscard]] std::vector<std::string> selfTest(const Assignment& assignment);

/// A whole assignment, key included, from a run that breaks `unsafe` and that `solution` survives.
[[nodiscard]] Expected<Assignment> draftAssignment(const std::string& name, const Scenario& run,
                                                   const std::shared_ptr<const Design>& unsafe,
                                                   const std::shared_ptr<const Design>& solution);

} // namespace idemlab::exercise
