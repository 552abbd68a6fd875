#include "core/course/grading/reports.h"
#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace idemlab::grading {
namespace {

constexpr int reportFormat = 1;

Value jsonNumber(double score) {
    return score == std::floor(score) ? Value(static_cast<std::int64_t>(score)) : Value(score);
}

template <typename Range, typename Convert>
Value jsonList(const Range& items, Convert convert) {
    Array list;
    for (const auto& item : items) {
        list.append(convert(item));
    }
    return list;
}

Value remarkJson(const exercise::Remark& remark) {
    Array json{{"good", remark.good}, {"text", remark.text}};
    if (remark.run && !remark.good) {
        json.set("run", writeScenario(*remark.run));
    }
    return json;
}

Value standingJson(const Standing& standing) {
    const Result& result = *standing.result;
    Array json{{"name", result.name},
               {"student_id", result.studentId},
               {"file", result.file},
               {"score", jsonNumber(standing.grade.score())},
               {"max_score", jsonNumber(standing.grade.maxScore())}};
    if (!result.error.empty()) {
        json.set("error", result.error);
    }
    json.set("parts", jsonList(standing.grade.parts, [&](const exercise::PartGrade& part) {
                 return Array{{"name", nameOf(part.part)},
                              {"score", jsonNumber(part.score)},
                              {"max_score", jsonNumber(part.maxScore)},
                              {"open", part.open},
                              {"marked", standing.isMarked(part.part)},
                              {"feedback", jsonList(part.remarks, remarkJson)}};
             }));
    json.set("flags", jsonList(standing.flags, std::identity()));
    json.set("explanation", result.explanation);
    json.set("comment", standing.comment);
    return json;
}

Value gradescopeTest(const exercise::PartGrade& part) {
    Array json{{"name", exercise::titleOf(part.part)}, {"output", feedbackText(part)}};
    // Without a score, Gradescope does not show a part that waits for its mark as failed.
    if (!part.open) {
        json.set("score", jsonNumber(part.score));
        json.set("max_score", jsonNumber(part.maxScore));
    }
    return json;
}

/// The submissions that were graded, and of those only the hand-ins, if there are any.
std::vector<Standing> candidatesIn(const Gradebook& book) {
    std::vector<Standing> all = book.standings();
    std::erase_if(all, [](const Standing& each) { return !each.result->error.empty(); });
    const auto isBare = [&](const Standing& each) { return each.grade.parts.size() < book.parts().size(); };
    if (!std::ranges::all_of(all, isBare)) {
        std::erase_if(all, isBare);
    }
    return all;
}

} // namespace

std::string jsonReport(const Gradebook& book) {
    return writeJson(Array{{"format", reportFormat},
                           {"assignment", book.assignment.name},
                           {"submissions", jsonList(book.standings(), standingJson)}}) +
           "\n";
}

std::string gradescopeReport(const Gradebook& book) {
    const std::vector<Standing> candidates = candidatesIn(book);
    Array json{{"score", 0},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"}};
    std::string output;
    if (candidates.size() == 1) {
        json.set("score", jsonNumber(candidates.front().grade.score()));
        json.set("tests", jsonList(candidates.front().grade.parts, gradescopeTest));
        output = candidates.front().comment;
    } else {
        output = fmt::format("Upload one hand-in file. {} could be graded.\n",
                             counted(std::ssize(candidates), "file"));
        for (const Result& result : book.results) {
            output += result.error.empty() ? "" : fmt::format("{}: {}\n", result.name, result.error);
        }
    }
    json.set("output", output);
    return writeJson(json) + "\n";
}

} // namespace idemlab::grading
