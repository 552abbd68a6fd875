#include "core/course/exercise/examiner.h"
#include "core/course/exercise/sources.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

/// Asks about each effect that is intended, and each client's first attempt.
void addSituation(Assignment& assignment, AnswerKey& key, const Scenario& staging, const Played& safe) {
    Situation situation{.name = "run", .text = staging.title + ".", .scenario = staging};
    Outcome& stated = key.solution.outcomes[situation.name];
    RightOutcome& right = key.outcomes[situation.name];
    for (const auto& [kind, tally] : safe.end.intended) {
        situation.effects.push_back(kind);
        right.effects[kind] = stated.effects[kind] = safe.countOf(kind);
    }
    for (const Client& client : staging.clients) {
        const std::string attempt = client.name + ".1";
        situation.replies.push_back(attempt);
        stated.replies[attempt] = safe.statusOf(attempt);
        right.replies[attempt] = {safe.statusOf(attempt)};
    }
    assignment.situations.push_back(std::move(situation));
}

template <typename Fault>
int boundFor(const Scenario& staging) {
    return std::ranges::any_of(staging.stage,
                               [](const Direction& each) { return std::holds_alternative<Fault>(each); });
}

} // namespace

Expected<Assignment> draftAssignment(const std::string& name, const Scenario& run,
                                     const std::shared_ptr<const Design>& unsafe,
                                     const std::shared_ptr<const Design>& solution) {
    Scenario staging = withoutDesign(run);
    staging.expect.reset();
    staging.bookmarks.clear();
    Assignment assignment{.name = lowerCase(name),
                          .title = run.title,
                          .task = "The starting design can go wrong. Find out how, and make it safe.",
                          .question = "Why does the starting design fail, and why can yours not?",
                          .start = withDesign(staging, *unsafe),
                          .cases = {{staging, true}}};
    assignment.start.stage.clear();
    assignment.bounds.crashes = boundFor<stage::Crash>(staging);
    assignment.bounds.jumps = boundFor<stage::Jump>(staging);

    const Examiner examiner(assignment, {});
    const Played safe = examiner.play(staging, *solution);
    const PropertySet broken = examiner.play(staging, *unsafe).end.broken();
    if (broken.empty()) {
        return fail("this run breaks no property. Stage a failure first");
    }
    if (const std::string trouble = safe.trouble(); !trouble.empty()) {
        return fail("the solution does not survive this run. " + trouble);
    }
    if (const auto result = examiner.search(staging, *solution, 1);
        result && result->verdict == Verdict::Holds) {
        assignment.cases.push_back({staging});
    }
    assignment.flaw = {fmt::format("a design breaks {}", propertiesText(broken, " or ")), broken};

    Scenario check = staging;
    check.expect = {.broken = PropertySet()};
    AnswerKey key{.solution = {.design = solution->source,
                               .unsafe = withDesign(staging, *unsafe),
                               .checks = {check},
                               .explanation = examiner.play(staging, *unsafe).trouble()},
                  .references = {solution},
                  .faulty = {{"fails as the starting design does", unsafe}}};
    addSituation(assignment, key, staging, safe);
    assignment.key = std::move(key);
    const std::vector<std::string> problems = selfTest(assignment);
    return problems.empty() ? Expected<Assignment>(assignment) : fail(problems.front());
}

} // namespace idemlab::exercise
