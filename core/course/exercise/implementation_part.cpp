#include "core/course/exercise/examiner.h"
#include "core/trace/terms.h"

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

/// Where a record is to be designed, an empty store means no records: a row that is only locked may stay.
void expectOnlyRecordsToGo(Expectation& expect, const Examiner& examiner, const Design& design) {
    if (const auto all = expect.rows.find("");
        all != expect.rows.end() && all->second == 0 && !examiner.assignment().roles.empty()) {
        expect.rows.erase(all);
        for (const std::string& table : findRecordTables(examiner, design)) {
            expect.rows.emplace(table, 0);
        }
    }
}

Remark undecided(const std::string& title, const Expected<SearchResult>& result, const Design& design) {
    const std::string reason =
        !result ? result.error().describe()
        : result->verdict == Verdict::Holds
            ? translate("Grader", "the design holds with one attempt for each client, but with retries there "
                                  "are too many orders "
                                  "to try")
            : translate("Grader", "the search was still going after %1 states").arg(result->states);
    return {.topic = translate("Grader", "The search did not finish"),
            .text = translate("Grader", "%1: %2, so the instructor decides.").arg(title, reason) +
                    (design.sleeps
                         ? " " + translate("Grader",
                                           "A 409, or a wait for a lock, is easier to prove than polling.")
                                     .text()
                         : ""),
            .undecided = true};
}

/// Adds a remark unless the design survives the whole case.
Verdict tryCase(const Examiner& examiner, const Case& each, const Design& design, PartGrade& grade) {
    Scenario scenario =
        examiner.assignment().variesValues ? withOtherValues(each.scenario, design) : each.scenario;
    const std::string title = scenario.title;
    if (scenario.expect) {
        expectOnlyRecordsToGo(*scenario.expect, examiner, design);
    }
    if (!each.staged) {
        auto result = examiner.search(scenario, design, each.attempts);
        if (result && result->verdict == Verdict::Holds) {
            return Verdict::Holds;
        }
        // A smaller search cannot earn the points, but it may find a failure, or help the instructor.
        if (result && result->verdict == Verdict::Unfinished && each.attempts > 1) {
            result = examiner.search(scenario, design, 1);
        }
        if (!result || !result->counterexample) {
            grade.remarks.push_back(undecided(title, result, design));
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
    grade.remarks = {{.topic = translate("Grader", "%1: the design fails").arg(title),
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
    std::ranges::move(findRoleMistakes(examiner, design, roles), std::back_inserter(grade.remarks));
    if (!std::ranges::all_of(grade.remarks, &Remark::undecided)) {
        std::erase_if(grade.remarks, std::mem_fn(&Remark::undecided));
        return;
    }
    grade.open = !grade.remarks.empty();
    if (!grade.open) {
        grade.score = grade.maxScore;
        const auto searched = std::ranges::count(assignment.cases, false, &Case::staged);
        grade.remarks.push_back(
            {.good = true,
             .text = translate("Grader",
                               "Your design survives %1, and every order of steps within the bounds in %2.")
                         .arg(translate("Grader", "%n staged run(s)", nullptr,
                                        assignment.cases.size() - searched),
                              translate("Grader", "%n situation(s)", nullptr, searched))});
    }
}

} // namespace idemlab::exercise
