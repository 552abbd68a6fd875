#include "core/course/exercise/examiner.h"

#include "core/course/exercise/sources.h"
#include "core/sim/simulate.h"
#include "core/trace/sentences.h"
#include "core/trace/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace idemlab::exercise {
namespace {

std::string firstViolation(const Trace& trace) {
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        if (const Event& event = trace.events[step]; !event.violations.empty()) {
            const Violation& first = event.violations.front();
            // A reason about a client's new belief goes on from the sentence about its step.
            const Sentence told = describeStep(trace, step);
            const std::string reason = event.belief ? told.headline + " " + told.detail : first.reason;
            return translate("Grader", "%1 That breaks “%2”.").arg(reason, titleOf(first.property));
        }
    }
    return {};
}

std::string firstWorkerError(const Trace& trace) {
    for (const Event& event : trace.events) {
        const auto log = std::ranges::find(event.logs, LogLevel::Error, &LogLine::level);
        if (log != event.logs.end()) {
            return " " + translate("Grader", "The design fails at line %1: %2")
                             .arg(log->line, shortened(log->text, 200));
        }
    }
    return {};
}

/// Which statuses a client retries decides what they mean, and is hard to see in the run.
std::string retryAdvice(const Snapshot& end) {
    const auto got = [](std::initializer_list<int> statuses) {
        return [wanted = std::vector(statuses)](const AttemptView& attempt) {
            return attempt.answer && std::ranges::count(wanted, attempt.answer->status) > 0;
        };
    };
    if (end.broken().contains(Property::Progress) && !end.attempts.empty() &&
        got({409})(end.attempts.back())) {
        return " " + translate("Grader", "A client retries every 409 but problem(409, 'key-reused').").text();
    }
    return end.broken().contains(Property::Truthful) &&
                   std::ranges::any_of(end.attempts, got({408, 423, 425, 429}))
               ? " " + translate("Grader", "A client retries only after silence, a 409 or a 5xx.").text()
               : "";
}

} // namespace

std::string Played::trouble() const {
    if (!error.empty()) {
        return error;
    }
    const Expectation expect = scenario.expect.value_or(Expectation());
    std::string text = expect.broken.value_or(PropertySet()).empty() ? firstViolation(trace) : "";
    if (const auto unmet = unmetExpectations(expect, trace); text.empty() && !unmet.empty()) {
        text = unmet.front();
    }
    return text.empty() ? text : text + retryAdvice(end) + firstWorkerError(trace);
}

int Played::statusOf(const std::string& attempt) const {
    const auto found = std::ranges::find(end.attempts, attempt, &AttemptView::name);
    return found != end.attempts.end() && found->answer ? found->answer->status : 0;
}

std::int64_t Played::countOf(Operation kind) const {
    const auto found = end.performed.find(kind);
    return found == end.performed.end() ? 0 : found->second.count;
}

Examiner::Examiner(const Assignment& assignment, std::stop_token stop)
    : assignment_(assignment), stop_(std::move(stop)),
      deadline_(std::chrono::steady_clock::now() + maxGradingTime) {}

bool Examiner::mayGoOn() const {
    return !stop_.stop_requested() && std::chrono::steady_clock::now() < deadline_;
}

Played Examiner::play(Scenario scenario, const Design& design) const {
    if (!mayGoOn()) {
        throw OutOfTime();
    }
    scenario.provider = assignment_.start.provider;
    Played played{.scenario = withDesign(std::move(scenario), design)};
    if (auto trace = simulate(played.scenario, design)) {
        played.trace = std::move(*trace);
        played.end = finalSnapshot(played.trace);
    } else {
        played.error = translate("Grader", "It cannot be played: %1").arg(trace.error().describe());
    }
    return played;
}

Expected<SearchResult> Examiner::search(Scenario scenario, const Design& design, int attempts) const {
    scenario.provider = assignment_.start.provider;
    SearchOptions options{.bounds = assignment_.bounds,
                          .maxStates = assignment_.maxStates,
                          .onProgress = [this](std::int64_t) { return mayGoOn(); }};
    options.bounds.attempts = attempts;
    auto result = idemlab::search(scenario, design, options);
    if (!mayGoOn()) {
        throw OutOfTime();
    }
    return result;
}

double share(double points, std::int64_t earned, std::int64_t outOf) {
    return std::floor(points * 10 * static_cast<double>(earned) / static_cast<double>(outOf)) / 10;
}

std::string propertiesText(PropertySet properties, std::string_view joiner) {
    std::vector<std::string> titles;
    for (const Property property : allOf<Property>()) {
        if (properties.contains(property)) {
            titles.push_back(fmt::format("“{}”", titleOf(property)));
        }
    }
    return fmt::format("{}", fmt::join(titles, joiner));
}

std::optional<std::string> excessOf(const Scenario& scenario) {
    if (scenario.stage.size() <= maxAnswerDirections && scenario.clients.size() <= maxAnswerClients &&
        scenario.intents.size() <= maxAnswerClients) {
        return std::nullopt;
    }
    return translate("Grader",
                     "A run in an answer can have at most %1 directions, and %2 clients and intents.")
        .arg(maxAnswerDirections, maxAnswerClients);
}

} // namespace idemlab::exercise
