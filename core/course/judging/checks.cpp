#include "core/course/judging/checks.h"

#include "core/course/judging/freedoms.h"
#include "core/search/suite.h"
#include "core/sim/library.h"
#include "core/trace/sentences.h"
#include "core/trace/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::course {
namespace {

Judgement unusable(const Error& error) {
    return {.reason = error.line > 0
                          ? translate("Task", "Line %1 of the design: %2").arg(error.line, error.message)
                          : error.message};
}

Judgement judgeRun(const Scenario& scenario, PropertySet properties, const std::vector<Condition>& require) {
    const auto trace = play(scenario);
    if (!trace) {
        return unusable(trace.error());
    }
    Judgement judgement = judgeConditions(require, *trace);
    if (const auto found = findViolation(*trace, properties)) {
        // A violation's reason carries on from what the step did.
        const std::string step =
            found->first + 1 < trace->events.size() ? describeStep(*trace, found->first).headline + " " : "";
        judgement = {.reason = step + found->second.reason, .violated = {found->second.property}};
    }
    judgement.refutation = judgement.passed ? std::nullopt : std::optional(scenario);
    return judgement;
}

Expected<SearchResult> searchFor(const Check& check, const Scenario& scenario, const Design& design,
                                 const KeepGoing& keepGoing) {
    SearchOptions options = check.search;
    options.onProgress = [&](std::int64_t) { return !keepGoing || keepGoing(); };
    if (check.kind == CheckKind::Search) {
        return search(scenario, design, options);
    }
    return checkSuite(design, {.search = options,
                               .overridesAttempts = check.setsAttempts,
                               .database = scenario.database,
                               .provider = scenario.provider,
                               .cases = check.cases,
                               .stopsAtFirstFailure = true})
        .map([](SuiteResult result) {
            if (result.overall.counterexample) {
                result.overall.counterexample->title = result.cases.back().first->scenario.title;
            }
            return result.overall;
        });
}

Judgement runCheck(const Check& check, const Scenario& scenario, const KeepGoing& keepGoing) {
    if (check.kind == CheckKind::Run) {
        return judgeRun(scenario, check.search.properties, check.require);
    }
    auto result = loadDesignOf(scenario, {}).and_then([&](const auto& design) {
        return searchFor(check, scenario, *design, keepGoing);
    });
    if (!result) {
        return unusable(result.error());
    }
    if (result->verdict == Verdict::Unfinished) {
        return {.reason = translate("Task",
                                    "The search gave up after %n state(s). A design with fewer steps and "
                                    "loops is quicker to prove.",
                                    nullptr, result->states)};
    }
    if (!result->counterexample) {
        return {.passed = true};
    }
    Scenario run = std::move(*result->counterexample);
    run.design = scenario.design;
    run.designSource = scenario.designSource;
    run.expect.reset();
    Judgement judgement = judgeRun(run, result->violations & check.search.properties, {});
    if (judgement.passed) {
        judgement = {.reason = result->explanation, .refutation = run};
    }
    if (check.kind == CheckKind::Suite) {
        judgement.reason = run.title + ". " + judgement.reason;
    }
    return judgement;
}

std::vector<std::string> caseTitles(const Check& check) {
    std::vector<std::string> titles;
    for (const SuiteCase& each : suiteCases()) {
        if (check.cases.empty() || std::ranges::count(check.cases, each.name) > 0) {
            titles.push_back(each.scenario.title);
        }
    }
    return titles;
}

std::string searchTitle(const Bounds& bounds) {
    std::vector<std::string> faults;
    const auto add = [&](const Phrase& one, const Phrase& several) {
        if (several.count > 0) {
            faults.push_back(several.count == 1 ? one : several);
        }
    };
    add(translate("Task", "a lost message"), translate("Task", "%n lost message(s)", nullptr, bounds.drops));
    add(translate("Task", "a crash"), translate("Task", "%n crash(es)", nullptr, bounds.crashes));
    add(translate("Task", "a clock jump"), translate("Task", "%n clock jump(s)", nullptr, bounds.jumps));
    return faults.empty()
               ? translate("Task", "Every order of steps")
               : translate("Task", "Every order of steps, even with %1").arg(joinedWith(", ", faults));
}

std::string checkDetail(const Check& check) {
    if (check.kind == CheckKind::Suite) {
        return translate("Task", "Every order of steps in:\n%1").arg(joinedWith("\n", caseTitles(check)));
    }
    Bounds bounds = check.search.bounds;
    bounds.clients = bounds.clients.value_or(static_cast<int>(check.scenario.clients.size()));
    return check.kind == CheckKind::Search
               ? translate("Task", "Within these bounds: %1").arg(boundsText(bounds))
               : "";
}

} // namespace

Judgement judgeConditions(const std::vector<Condition>& conditions, const Trace& trace) {
    const Snapshot end = finalSnapshot(trace);
    Judgement judgement{.passed = true};
    for (const Condition& condition : conditions) {
        const auto actual = condition.measure.read(trace, end);
        const bool met = condition.isMetBy(actual);
        const bool isQuantity =
            condition.measure.words().empty() && condition.comparison == Comparison::Equal;
        judgement.findings.push_back(
            {!met && isQuantity
                 ? translate("Task", "%1 (now %2)").arg(condition.phrase(), condition.measure.phrase(actual))
                 : condition.phrase(),
             met ? Standing::Met : Standing::Unmet});
        if (!met && std::exchange(judgement.passed, false)) {
            judgement.reason = translate("Task", "Wanted: %1. In this run: %2.")
                                   .arg(condition.phrase(), condition.measure.phrase(actual));
        }
    }
    return judgement;
}

Judgement runChecks(const Task& task, const std::vector<Check>& checks, const Scenario& work,
                    const KeepGoing& keepGoing) {
    Judgement judgement{.passed = true};
    std::vector<Finding> findings;
    for (const Check& check : checks) {
        Finding& finding = findings.emplace_back(checkTitle(check), Standing::Untried, checkDetail(check));
        if (judgement.passed) {
            judgement =
                runCheck(check, carryChanges(task.start, work, task.mayChange, check.scenario), keepGoing);
            finding.standing = judgement.passed ? Standing::Met : Standing::Unmet;
        }
    }
    judgement.findings = std::move(findings);
    return judgement;
}

std::string checkTitle(const Check& check) {
    if (!check.title.empty()) {
        return check.title;
    }
    if (check.kind == CheckKind::Search) {
        return searchTitle(check.search.bounds);
    }
    if (check.kind == CheckKind::Suite) {
        const std::vector<std::string> titles = caseTitles(check);
        return titles.size() == 1 ? titles.front()
                                  : translate("Task", "%n other situation(s)", nullptr, titles.size()).text();
    }
    return translate("Task", "A staged run");
}

std::optional<std::pair<std::size_t, Violation>> findViolation(const Trace& trace, PropertySet properties) {
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        for (const Violation& violation : trace.events[step].violations) {
            if (properties.contains(violation.property)) {
                return std::pair(step, violation);
            }
        }
    }
    return std::nullopt;
}

} // namespace idemlab::course
