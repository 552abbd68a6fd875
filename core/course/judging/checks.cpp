#include "core/course/judging/checks.h"

#include "core/course/judging/freedoms.h"
#include "core/search/suite.h"
#include "core/sim/library.h"

#include <fmt/format.h>

namespace idemlab::course {
namespace {

Judgement unusable(const Error& error) {
    return {.reason = error.line > 0 ? fmt::format("Line {} of the design: {}", error.line, error.message)
                                     : error.message};
}

Judgement judgeRun(const Scenario& scenario, PropertySet properties, const std::vector<Condition>& require) {
    const auto trace = play(scenario);
    if (!trace) {
        return unusable(trace.error());
    }
    Judgement judgement = judgeConditions(require, *trace);
    if (const auto found = findViolation(*trace, properties)) {
        judgement = {.reason = found->second.reason, .violated = {found->second.property}};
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
        .map([](const SuiteResult& result) { return result.overall; });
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
        return {.reason = fmt::format("The search gave up after {}. A design with fewer steps and loops is "
                                      "quicker to prove.",
                                      counted(result->states, "state"))};
    }
    if (!result->counterexample) {
        return {.passed = true};
    }
    Scenario run = std::move(*result->counterexample);
    run.design = scenario.design;
    run.designSource = scenario.designSource;
    run.expect.reset();
    Judgement judgement = judgeRun(run, result->violations & check.search.properties, {});
    return judgement.passed ? Judgement{.reason = result->explanation, .refutation = run} : judgement;
}

} // namespace

Judgement judgeConditions(const std::vector<Condition>& conditions, const Trace& trace) {
    const Snapshot end = finalSnapshot(trace);
    Judgement judgement{.passed = true};
    for (const Condition& condition : conditions) {
        const auto actual = condition.measure.read(trace, end);
        const bool met = condition.isMetBy(actual);
        judgement.findings.push_back({condition.phrase(), met ? Standing::Met : Standing::Unmet});
        if (!met && std::exchange(judgement.passed, false)) {
            judgement.reason = fmt::format("Wanted: {}. In this run: {}.", condition.phrase(),
                                           condition.measure.phrase(actual));
        }
    }
    return judgement;
}

Judgement runChecks(const Task& task, const std::vector<Check>& checks, const Scenario& work,
                    const KeepGoing& keepGoing) {
    Judgement judgement{.passed = true};
    std::vector<Finding> findings;
    for (const Check& check : checks) {
        Finding& finding = findings.emplace_back(checkTitle(check));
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
        Bounds bounds = check.search.bounds;
        bounds.clients = bounds.clients.value_or(static_cast<int>(check.scenario.clients.size()));
        return "Every order of steps, with " + boundsText(bounds);
    }
    if (check.kind == CheckKind::Suite) {
        return "Every order of steps, in the usual situations";
    }
    return check.scenario.title.empty() ? "A staged run" : check.scenario.title;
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
