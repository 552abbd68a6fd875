#include "core/course/exercise/examiner.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace idemlab::exercise {
namespace {

/// Multiplying keeps the order and the sums of amounts, on which refunds depend.
std::string scaleAmount(const std::string& json, std::int64_t factor) {
    static const std::regex amount(R"("amount"\s{0,9}:\s{0,9}(\d{1,12})\s{0,9}[,}])");
    std::smatch match;
    if (!std::regex_search(json, match, amount)) {
        return json;
    }
    return std::string(json).replace(match.position(1), match.length(1),
                                     std::to_string(std::stoll(match[1]) * factor));
}

/// The new keys and amounts come from the design's own text, so no design can know them.
Scenario withOtherValues(Scenario scenario, const Design& design) {
    const std::string hash = sha256(design.source);
    const std::int64_t factor = 2 + std::stoll(hash.substr(4, 4), nullptr, 16) % 18;
    for (Intent& intent : scenario.intents) {
        intent.body = scaleAmount(intent.body, factor);
    }
    for (Client& client : scenario.clients) {
        if (client.key) {
            *client.key += hash.substr(0, 4);
        }
        if (client.rawBody) {
            client.rawBody = scaleAmount(*client.rawBody, factor);
        }
    }
    return scenario;
}

/// Adds a remark unless the design survives the whole case.
Verdict tryCase(const Examiner& examiner, const Case& each, const Design& design, PartGrade& grade) {
    Scenario scenario =
        examiner.assignment().variesValues ? withOtherValues(each.scenario, design) : each.scenario;
    const std::string title = scenario.title;
    if (!each.staged) {
        const auto result = examiner.search(scenario, design, each.attempts);
        if (result && result->verdict == Verdict::Holds) {
            if (result->bounds.attempts < each.attempts) {
                grade.remarks.push_back(
                    {.good = true,
                     .text = fmt::format("{}: your design polls, so every order was tried with one attempt "
                                         "for each client, and only some with {}.",
                                         title, each.attempts)});
            }
            return Verdict::Holds;
        }
        if (!result || !result->counterexample) {
            const std::string reason =
                result ? fmt::format("the search was still going after {} states", result->states)
                       : result.error().describe();
            grade.remarks.push_back(
                {.topic = "The search did not finish",
                 .text = fmt::format("{}: {}, so the instructor decides.", title, reason)});
            return Verdict::Unfinished;
        }
        scenario = *result->counterexample;
        scenario.title = title;
    }
    const Played run = examiner.play(std::move(scenario), design);
    const std::string trouble = run.trouble();
    if (trouble.empty() && each.staged) {
        return Verdict::Holds;
    }
    grade.remarks = {{.topic = title + ": the design fails",
                      .text = fmt::format("{}. {}", title, trouble),
                      .run = run.scenario}};
    return Verdict::Broken;
}

} // namespace

void gradeImplementation(const Examiner& examiner, const Design& design,
                         const std::map<std::string, std::string>* roles, PartGrade& grade) {
    const Assignment& assignment = examiner.assignment();
    for (const Case& each : assignment.cases) {
        if (tryCase(examiner, each, design, grade) == Verdict::Broken) {
            return;
        }
    }
    if (auto mistakes = findRoleMistakes(examiner, design, roles); !mistakes.empty()) {
        grade.remarks = std::move(mistakes);
        return;
    }
    grade.open = !std::ranges::all_of(grade.remarks, &Remark::good);
    if (!grade.open) {
        grade.score = grade.maxScore;
        const auto searched = std::ranges::count(assignment.cases, false, &Case::staged);
        grade.remarks.insert(
            grade.remarks.begin(),
            {.good = true,
             .text = fmt::format("Your design survives {}, and every order of steps within the bounds in {}.",
                                 counted(std::ssize(assignment.cases) - searched, "staged run"),
                                 counted(searched, "situation"))});
    }
}

} // namespace idemlab::exercise
