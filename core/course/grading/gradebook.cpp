#include "core/course/grading/gradebook.h"

#include "core/trace/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace idemlab::grading {

using exercise::Part;
using exercise::PartGrade;
using exercise::Remark;

const Remark* Standing::firstFailure() const {
    const Remark* first = nullptr;
    // A faulty design is the likeliest cause of points lost elsewhere.
    for (const Part part :
         {Part::Implementation, Part::Outcome, Part::Unsafe, Part::Verification, Part::Explanation}) {
        const PartGrade* const graded = result->grade.find(part);
        for (std::size_t i = 0; graded != nullptr && i < graded->remarks.size(); ++i) {
            const Remark& remark = graded->remarks[i];
            if (!remark.good && (first == nullptr || (!first->run && remark.run))) {
                first = &remark;
            }
        }
    }
    return first;
}

std::string Standing::note() const {
    std::vector<std::string> notes = flags;
    if (!result->error.empty()) {
        notes.insert(notes.begin(), "Not graded: " + result->error);
    } else if (const Remark* const failure = firstFailure()) {
        notes.insert(notes.begin(), failure->text);
    }
    return fmt::format("{}", fmt::join(notes, " | "));
}

Standing Gradebook::standingOf(const Result& result) const {
    Standing standing{.result = &result, .grade = result.grade, .flags = result.flags};
    const auto found = marks.find(result.identity());
    if (found == marks.end()) {
        return standing;
    }
    const Mark& mark = found->second;
    standing.comment = mark.comment;
    for (PartGrade& part : standing.grade.parts) {
        if (const auto score = mark.scores.find(part.part); score != mark.scores.end()) {
            part.score = score->second;
            part.open = false;
            standing.marked.push_back(part.part);
        }
    }
    if (!standing.marked.empty() && !mark.digest.empty() && mark.digest != result.digest) {
        standing.flags.emplace_back("changed since it was marked");
    }
    return standing;
}

std::vector<Standing> Gradebook::standings() const {
    std::vector<Standing> all;
    std::ranges::transform(results, std::back_inserter(all),
                           [&](const Result& each) { return standingOf(each); });
    return all;
}

std::vector<Part> Gradebook::parts() const {
    std::vector<Part> worthPoints;
    std::ranges::copy_if(allOf<Part>(), std::back_inserter(worthPoints),
                         [&](Part part) { return assignment.pointsFor(part) > 0; });
    return worthPoints;
}

std::vector<CommonFailure> Gradebook::commonFailures() const {
    std::map<std::string, CommonFailure> byTopic;
    for (const Result& result : results) {
        std::set<std::string> counted;
        for (const PartGrade& part : result.grade.parts) {
            for (const Remark& remark : part.remarks) {
                if (!remark.good && counted.insert(remark.topic).second) {
                    ++byTopic.try_emplace(remark.topic, CommonFailure{part.part, &remark})
                          .first->second.students;
                }
            }
        }
    }
    std::vector<CommonFailure> all;
    std::ranges::transform(byTopic, std::back_inserter(all), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(all, std::greater(), &CommonFailure::students);
    return all;
}

std::string Gradebook::summary() const {
    std::vector<double> scores;
    std::int64_t open = 0;
    for (const Standing& standing : standings()) {
        open += std::ranges::count(standing.grade.parts, true, &PartGrade::open);
        if (standing.result->error.empty()) {
            scores.push_back(standing.grade.score());
        }
    }
    std::ranges::sort(scores);
    const std::size_t failed = results.size() - scores.size();
    std::string text = translate("Grader", "%n submission(s)", nullptr, results.size());
    text += failed > 0 ? ", " + translate("Grader", "%n not graded", nullptr, failed).text() : "";
    text += open > 0 ? ", " + translate("Grader", "%n part(s) to mark.", nullptr, open).text() : ".";
    if (scores.size() > 1) {
        const double median = (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
        text += " " + translate("Grader", "Median score %1.").arg(fmt::format("{:g}", median));
    }
    return text;
}

std::string scoreText(const Standing& standing, Part part) {
    const PartGrade* const graded = standing.grade.find(part);
    if (graded == nullptr || (!standing.result->error.empty() && !standing.isMarked(part))) {
        return "-";
    }
    return graded->open ? "?" : fmt::format("{:g}", graded->score);
}

} // namespace idemlab::grading
