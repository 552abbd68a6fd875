#include "core/course/grading/results.h"

#include "core/course/grading/copies.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace idemlab::grading {
namespace {

using exercise::Assignment;

constexpr std::size_t longestName = 200;

bool isDesign(const std::string& file, std::string_view text) {
    return trimmed(text).starts_with("<?") || lowerCase(file).ends_with(".php");
}

class Grader {
public:
    Grader(const Assignment& assignment, std::stop_token stop)
        : assignment_(assignment), copies_(assignment), stop_(std::move(stop)) {}

    [[nodiscard]] Result grade(const Submission& submission) const {
        Result result{.name = submission.sender, .file = submission.file};
        Expected<void> graded;
        try {
            graded = submission.bytes.and_then([&](const std::string& bytes) {
                result.digest = sha256(bytes);
                return decodeText(bytes, {}).and_then(
                    [&](const std::string& text) { return gradeText(text, result); });
            });
        } catch (const std::exception& failure) {
            graded = fail(std::string("the grader failed on it: ") + failure.what());
        }
        if (!graded) {
            const Error& error = graded.error();
            result.error = (error.line > 0 ? fmt::format("line {}: ", error.line) : "") + error.message;
            result.grade = exercise::gradeAnswer(assignment_, {});
            std::erase_if(result.grade.parts, [&](const exercise::PartGrade& part) {
                return isDesign(result.file, result.design) && part.part != exercise::Part::Implementation;
            });
            std::ranges::for_each(result.grade.parts,
                                  [](exercise::PartGrade& part) { part.remarks.clear(); });
        }
        result.name = oneLine(shortened(result.name, longestName));
        return result;
    }

private:
    Expected<void> gradeText(const std::string& text, Result& result) const {
        if (trimmed(text).empty()) {
            return fail("the file is empty");
        }
        return isDesign(result.file, text) ? gradeBareDesign(text, result) : gradeHandIn(text, result);
    }

    Expected<void> gradeBareDesign(const std::string& text, Result& result) const {
        result.design = text;
        return compileDesign(text, "design.php").map([&](const auto& design) {
            result.grade = exercise::gradeDesign(assignment_, *design, stop_);
            result.flags.emplace_back("a design alone");
            flagCopy(*design, result);
        });
    }

    Expected<void> gradeHandIn(const std::string& text, Result& result) const {
        const auto handIn = exercise::parseHandIn(text, {});
        if (!handIn) {
            return fail("this is not a hand-in file as idemlab writes it: " + handIn.error().message, {},
                        handIn.error().line);
        }
        result.name = handIn->name.empty() ? result.name : handIn->name;
        result.studentId = oneLine(shortened(handIn->studentId, longestName));
        const auto found = handIn->answers.find(assignment_.name);
        if (found == handIn->answers.end()) {
            const std::string other = handIn->answers.empty() ? "" : handIn->answers.begin()->first;
            return fail(fmt::format("it holds no answer to {}{}", assignment_.name,
                                    other.empty() ? "" : ", but one to " + shortened(other, 60)));
        }
        const exercise::Answer& answer = found->second;
        result.design = answer.design;
        result.explanation = answer.explanation;
        result.grade = exercise::gradeAnswer(assignment_, answer, stop_);
        if (const auto design = compileDesign(answer.design, {})) {
            flagCopy(**design, result);
        }
        if (answer.solutionViewed) {
            result.flags.emplace_back("viewed the solution");
        }
        return {};
    }

    void flagCopy(const Design& design, Result& result) const {
        if (const auto original = copies_.originalOf(design)) {
            result.flags.push_back("a copy of " + *original);
        }
    }

    const Assignment& assignment_;
    CopyDetector copies_;
    std::stop_token stop_;
};

void flagRepeats(std::vector<Result>& results) {
    std::map<std::string, int> uses;
    std::ranges::for_each(results, [&](const Result& each) { ++uses[each.identity()]; });
    for (Result& each : results) {
        if (const int count = uses[each.identity()]; count > 1) {
            each.flags.push_back(fmt::format("one of {} files from this student", count));
        }
    }
}

} // namespace

std::vector<Result> gradeSubmissions(const Assignment& assignment, const std::vector<Submission>& submissions,
                                     const GradingOptions& options) {
    const Grader grader(assignment, options.stop);
    std::vector<Result> results(submissions.size());
    std::atomic<std::size_t> next = 0;
    std::size_t finished = 0;
    std::mutex progress;
    const auto work = [&] {
        for (std::size_t i = 0; !options.stop.stop_requested() && (i = next++) < submissions.size();) {
            results[i] = grader.grade(submissions[i]);
            if (const std::scoped_lock lock(progress); options.onProgress) {
                options.onProgress(++finished);
            }
        }
    };
    std::vector<std::jthread> threads(
        options.threads > 0 ? options.threads : std::max(std::thread::hardware_concurrency(), 1U));
    std::ranges::generate(threads, [&] { return std::jthread(work); });
    threads.clear();
    flagRepeats(results);
    std::ranges::stable_sort(results, {}, [](const Result& each) { return lowerCase(each.name); });
    return results;
}

} // namespace idemlab::grading
