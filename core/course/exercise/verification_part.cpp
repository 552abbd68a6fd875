#include "core/course/exercise/examiner.h"
#include "core/sim/simulate.h"
#include "core/trace/terms.h"

#include <algorithm>
#include <set>

namespace idemlab::exercise {
namespace {

/// A check that some correct design passes.
struct SoundCheck {
    const Scenario* scenario = nullptr;
    /// How other correct designs depart from it, such as by 422 where it wants 409. That is their shape,
    /// so the same departure in a faulty design is no catch.
    std::set<std::string> harmless;
};

tl::expected<SoundCheck, Remark> vet(const Examiner& examiner, const Scenario& check, std::size_t number,
                                     const std::vector<const Design*>& correct) {
    const std::string name =
        std::to_string(number) + (check.title.empty() ? "" : " (" + shortened(check.title, 60) + ")");
    const auto refuse = [](std::string topic, std::string text, std::optional<Scenario> run = {}) {
        return tl::unexpected(
            Remark{.topic = std::move(topic), .text = std::move(text), .run = std::move(run)});
    };
    if (const auto excess = excessOf(check)) {
        return refuse(translate("Grader", "A check is too large"),
                      translate("Grader", "Check %1 is too large. %2").arg(name, *excess));
    }
    if (!check.expect || *check.expect == Expectation()) {
        return refuse(translate("Grader", "A check cannot fail"),
                      translate("Grader", "Check %1 expects nothing, so it cannot fail.").arg(name));
    }
    SoundCheck sound{&check};
    std::optional<Played> firstFailure;
    bool passed = correct.empty();
    for (const Design* const design : correct) {
        Played run = examiner.play(check, *design);
        const auto unmet =
            run.error.empty() ? unmetExpectations(*check.expect, run.trace) : std::vector{run.error};
        sound.harmless.insert(unmet.begin(), unmet.end());
        passed = passed || unmet.empty();
        if (!unmet.empty() && !firstFailure) {
            run.error = unmet.front();
            firstFailure = std::move(run);
        }
    }
    if (!passed && firstFailure) {
        return refuse(
            translate("Grader", "A check fails a correct design"),
            translate("Grader", "Check %1 fails a correct design. %2").arg(name, firstFailure->error),
            firstFailure->scenario);
    }
    return sound;
}

bool catches(const Examiner& examiner, const SoundCheck& check, const Design& faulty) {
    const Played run = examiner.play(*check.scenario, faulty);
    return run.error.empty() &&
           std::ranges::any_of(
               unmetExpectations(check.scenario->expect.value_or(Expectation()), run.trace),
               [&](const std::string& departure) { return !check.harmless.contains(departure); });
}

std::int64_t countCaught(const Examiner& examiner, const std::vector<SoundCheck>& checks,
                         const std::vector<FaultyDesign>& all, std::vector<Remark>& remarks) {
    std::vector<Remark> missed;
    for (const FaultyDesign& faulty : all) {
        const auto catchesIt = [&](const SoundCheck& check) {
            return catches(examiner, check, *faulty.design);
        };
        if (std::ranges::none_of(checks, catchesIt)) {
            missed.push_back(
                {.topic = translate("Grader", "Misses a design that %1").arg(faulty.fault),
                 .text = translate("Grader", "No check catches a design that %1.").arg(faulty.fault),
                 .run = examiner.play(*checks.front().scenario, *faulty.design).scenario});
        }
    }
    const std::int64_t caught = std::ssize(all) - std::ssize(missed);
    remarks.push_back(
        {.good = caught > 0,
         .topic = translate("Grader", "The checks catch nothing"),
         .text = translate("Grader", "Your checks catch %1 of %n faulty design(s).", nullptr, all.size())
                     .arg(caught)});
    remarks.insert(remarks.end(), missed.begin(), missed.end());
    return caught;
}

} // namespace

void gradeVerification(const Examiner& examiner, const Answer& answer, const Design* design,
                       const PartGrade& implementation, PartGrade& grade) {
    if (answer.checks.empty() || answer.checks.size() > maxChecks) {
        grade.remarks = {{.topic = answer.checks.empty() ? translate("Grader", "No checks")
                                                         : translate("Grader", "Too many checks"),
                          .text = translate("Grader", "Add from 1 to %1 checks.").arg(maxChecks)}};
        return;
    }
    const auto& key = examiner.assignment().key;
    std::vector<const Design*> correct;
    if (key) {
        std::ranges::transform(key->references, std::back_inserter(correct),
                               &std::shared_ptr<const Design>::get);
    }
    if (implementation.earnedAll()) {
        correct.push_back(design);
    }
    std::vector<SoundCheck> sound;
    for (std::size_t i = 0; i < answer.checks.size(); ++i) {
        if (auto check = vet(examiner, answer.checks[i], i + 1, correct)) {
            sound.push_back(std::move(*check));
        } else if (implementation.open && vet(examiner, answer.checks[i], i + 1, {design})) {
            grade.remarks.push_back(
                {.topic = translate("Grader", "A check rests on an undecided design"),
                 .text = translate("Grader", "Check %1 is sound only if your design is correct, so "
                                             "the instructor decides.")
                             .arg(i + 1),
                 .undecided = true});
        } else {
            grade.remarks.push_back(std::move(check.error()));
        }
    }
    grade.open = (!key && !sound.empty()) || std::ranges::any_of(grade.remarks, &Remark::undecided);
    if (key && !sound.empty() && !grade.open) {
        const std::int64_t caught = countCaught(examiner, sound, key->faulty, grade.remarks);
        grade.score = share(grade.maxScore, caught * std::ssize(sound),
                            std::ssize(key->faulty) * std::ssize(answer.checks));
    }
}

} // namespace idemlab::exercise
