#include "core/course/exercise/examiner.h"
#include "core/trace/terms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace idemlab::exercise {
namespace {

double sumOf(const std::vector<PartGrade>& parts, double PartGrade::* points) {
    const double sum =
        std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(), std::mem_fn(points));
    return std::round(sum * 100) / 100;
}

void addPart(Grade& grade, const Assignment& assignment, Part part,
             const std::function<void(PartGrade&)>& judge) {
    if (assignment.pointsFor(part) == 0) {
        return;
    }
    PartGrade result{.part = part, .maxScore = static_cast<double>(assignment.pointsFor(part))};
    try {
        judge(result);
    } catch (const OutOfTime&) {
        result.open = true;
        result.remarks = {
            {.topic = translate("Grader", "Grading ran out of time"),
             .text = translate("Grader", "Grading was stopped, or took more than %1 seconds, so the "
                                         "instructor decides.")
                         .arg(maxGradingTime.count()),
             .undecided = true}};
    }
    grade.parts.push_back(std::move(result));
}

} // namespace

double Grade::score() const {
    return sumOf(parts, &PartGrade::score);
}

double Grade::maxScore() const {
    return sumOf(parts, &PartGrade::maxScore);
}

const PartGrade* Grade::find(Part part) const {
    const auto found = std::ranges::find(parts, part, &PartGrade::part);
    return found == parts.end() ? nullptr : &*found;
}

bool Grade::passes() const {
    return std::ranges::all_of(parts, [](const PartGrade& each) {
        return each.part == Part::Explanation || std::ranges::all_of(each.remarks, &Remark::good);
    });
}

Grade gradeAnswer(const Assignment& assignment, const Answer& answer, const std::stop_token& stop) {
    const Examiner examiner(assignment, stop);
    const auto compiled = compileDesign(answer.design, "design.php");
    const Design* const design = compiled ? compiled->get() : nullptr;
    Grade grade;
    addPart(grade, assignment, Part::Outcome,
            [&](PartGrade& part) { gradeOutcomes(examiner, answer, design, part); });
    addPart(grade, assignment, Part::Implementation, [&](PartGrade& part) {
        if (design != nullptr) {
            gradeImplementation(examiner, *design, &answer.roles, part);
        } else if (!isGiven(answer, Part::Implementation)) {
            part.remarks = {{.topic = translate("Grader", "No design"),
                             .text = translate("Grader", "No design has been given yet.")}};
        } else {
            part.remarks = {{.topic = translate("Grader", "The design does not compile"),
                             .text = compiled.error().describe()}};
        }
    });
    const PartGrade implementation = grade.parts.back();
    addPart(grade, assignment, Part::Unsafe, [&](PartGrade& part) { gradeUnsafe(examiner, answer, part); });
    addPart(grade, assignment, Part::Verification,
            [&](PartGrade& part) { gradeVerification(examiner, answer, design, implementation, part); });
    addPart(grade, assignment, Part::Explanation, [&](PartGrade& part) {
        part.open = isGiven(answer, Part::Explanation);
        if (!part.open) {
            part.remarks = {{.topic = translate("Grader", "No explanation"),
                             .text = translate("Grader", "No explanation has been written yet.")}};
        }
    });
    return grade;
}

Grade gradeDesign(const Assignment& assignment, const Design& design, const std::stop_token& stop) {
    Grade grade;
    addPart(grade, assignment, Part::Implementation,
            [&](PartGrade& part) { gradeImplementation(Examiner(assignment, stop), design, nullptr, part); });
    return grade;
}

} // namespace idemlab::exercise
