#include "core/course/exercise/examiner.h"
#include "core/trace/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

bool isComplete(const Outcome& outcome, const Situation& situation) {
    return std::ranges::all_of(situation.effects,
                               [&](Operation kind) { return outcome.effects.contains(kind); }) &&
           std::ranges::all_of(situation.replies,
                               [&](const std::string& attempt) { return outcome.replies.contains(attempt); });
}

std::string replyText(int status) {
    return status == 0 ? translate("Grader", "no answer") : std::to_string(status);
}

/// The first prediction that `right` does not allow, such as "2 charges" or "500 for phone.1".
std::string firstDifference(const Outcome& outcome, const RightOutcome& right, const Situation& situation) {
    for (const Operation kind : situation.effects) {
        if (outcome.effects.at(kind) != right.effects.at(kind)) {
            return countedEffects(outcome.effects.at(kind), kind);
        }
    }
    for (const std::string& attempt : situation.replies) {
        if (std::ranges::count(right.replies.at(attempt), outcome.replies.at(attempt)) == 0) {
            return translate("Grader", "%1 for %2").arg(replyText(outcome.replies.at(attempt)), attempt);
        }
    }
    return {};
}

/// What the run gives where it departs from the prediction.
std::string firstSurprise(const Outcome& predicted, const Played& run, const Situation& situation) {
    Outcome seen;
    RightOutcome allowed{.effects = predicted.effects};
    for (const Operation kind : situation.effects) {
        seen.effects[kind] = run.countOf(kind);
    }
    for (const std::string& attempt : situation.replies) {
        seen.replies[attempt] = run.statusOf(attempt);
        allowed.replies[attempt] = {predicted.replies.at(attempt)};
    }
    return firstDifference(seen, allowed, situation);
}

Remark judgeSituation(const Examiner& examiner, const Situation& situation, const Outcome& given,
                      const Design* design) {
    const auto remark = [&](const std::string& topic, const std::string& text,
                            std::optional<Scenario> run = {}) {
        return Remark{.good = topic.empty(),
                      .topic = fmt::format("{}: {}", situation.scenario.title, topic),
                      .text = fmt::format("{}: {}", situation.scenario.title, text),
                      .run = std::move(run)};
    };
    if (const auto& key = examiner.assignment().key) {
        const std::string wrong = firstDifference(given, key->outcomes.at(situation.name), situation);
        if (!wrong.empty()) {
            return remark(translate("Grader", "wrong outcome"),
                          translate("Grader", "it should not be %1.").arg(wrong),
                          examiner.play(situation.scenario, *key->references.front()).scenario);
        }
    }
    if (design == nullptr) {
        return remark(translate("Grader", "no design"),
                      translate("Grader", "there is no working design yet to produce this outcome."));
    }
    const Played run = examiner.play(situation.scenario, *design);
    if (const std::string surprise = firstSurprise(given, run, situation); !surprise.empty()) {
        return remark(
            translate("Grader", "the design does not give what was stated"),
            translate("Grader", "your design gives %1, which is not what you stated.").arg(surprise),
            run.scenario);
    }
    return remark({}, translate("Grader", "your design gives what you stated."));
}

} // namespace

void gradeOutcomes(const Examiner& examiner, const Answer& answer, const Design* design, PartGrade& grade) {
    const Assignment& assignment = examiner.assignment();
    for (const Situation& situation : assignment.situations) {
        if (const auto given = answer.outcomes.find(situation.name);
            given != answer.outcomes.end() && isComplete(given->second, situation)) {
            grade.remarks.push_back(judgeSituation(examiner, situation, given->second, design));
        }
    }
    if (const auto left = std::ssize(assignment.situations) - std::ssize(grade.remarks); left > 0) {
        grade.remarks.push_back(
            {.topic = translate("Grader", "Situations left unanswered"),
             .text = translate("Grader", "%n situation(s) still to answer in full.", nullptr, left)});
    }
    const auto right = std::ranges::count(grade.remarks, true, &Remark::good);
    grade.open = !assignment.key && right > 0;
    grade.score = grade.open ? 0 : share(grade.maxScore, right, std::ssize(assignment.situations));
}

} // namespace idemlab::exercise
