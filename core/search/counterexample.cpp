#include "core/search/counterexample.h"

#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "core/trace/sentences.h"
#include "core/values/phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

using Stage = std::vector<Direction>;

/// For each direction, the attempt that it sends or moves; empty for the clock's.
std::vector<std::string> attemptsOf(const Stage& stage) {
    std::map<std::string, int> sent;
    std::vector<std::string> attempts;
    for (const Direction& direction : stage) {
        const auto* const send = std::get_if<stage::Send>(&direction);
        const std::string* const attempt = attemptOf(direction);
        if (send != nullptr) {
            attempts.push_back(fmt::format("{}.{}", send->client, ++sent[send->client]));
        } else {
            attempts.push_back(attempt != nullptr ? *attempt : "");
        }
    }
    return attempts;
}

Stage withoutAttempt(const Stage& stage, const std::string& attempt) {
    const AttemptName removed = parseAttemptName(attempt).value();
    const std::vector<std::string> attempts = attemptsOf(stage);
    Stage kept;
    for (std::size_t i = 0; i < stage.size(); ++i) {
        if (attempts[i] == attempt) {
            continue;
        }
        kept.push_back(stage[i]);
        const auto name = parseAttemptName(attempts[i]);
        std::visit(
            [&](auto& direction) {
                if constexpr (requires { direction.attempt; }) {
                    if (name->client == removed.client && name->number > removed.number) {
                        direction.attempt = fmt::format("{}.{}", name->client, name->number - 1);
                    }
                }
            },
            kept.back());
    }
    return kept;
}

Stage replaced(Stage stage, std::size_t first, std::size_t end, const Stage& with = {}) {
    const auto at = [&](std::size_t position) {
        return stage.begin() + static_cast<std::ptrdiff_t>(position);
    };
    stage.insert(stage.erase(at(first), at(end)), with.begin(), with.end());
    return stage;
}

bool isStep(const std::optional<Direction>& step) {
    return step.has_value();
}

class Shortener {
public:
    Shortener(Scenario scenario, const Design& design, Property property,
              const std::function<bool()>& mayGoOn)
        : scenario_(std::move(scenario)), design_(design), property_(property), mayGoOn_(mayGoOn) {}

    Scenario shorten() {
        while (removeAttempts() || removeDirections()) {
        }
        gatherSteps();
        removeDirections();
        nameRuns();
        return std::move(scenario_);
    }

private:
    [[nodiscard]] const Stage& stage() const { return scenario_.stage; }

    [[nodiscard]] std::optional<Trace> run(Stage stage) const {
        Scenario trial = scenario_;
        trial.stage = std::move(stage);
        auto trace = simulate(trial, design_);
        return trace ? std::optional(std::move(*trace)) : std::nullopt;
    }

    /// A direction can make a client send at any time, but the search only sends when the client would.
    [[nodiscard]] bool isHonest(const Trace& trace) const {
        std::map<std::string, bool> wouldNotSend;
        for (const Event& event : trace.events) {
            if (event.direction && (event.kind == EventKind::Note ||
                                    (event.kind == EventKind::Send && wouldNotSend[event.client]))) {
                return false;
            }
            if (event.kind == EventKind::Send) {
                const Client& client = *std::ranges::find(scenario_.clients, event.client, &Client::name);
                wouldNotSend[event.client] = std::ranges::count(client.retryOn, "no-reply") == 0;
            } else if (event.belief) {
                wouldNotSend[event.client] = event.belief != Belief::Unknown;
            }
        }
        return true;
    }

    bool adoptIfBroken(Stage stage) {
        const auto trace = mayGoOn_() ? run(stage) : std::nullopt;
        if (!trace || !isHonest(*trace) || !firstViolation(*trace, {property_})) {
            return false;
        }
        scenario_.stage = std::move(stage);
        return true;
    }

    bool removeAttempts() {
        const std::vector<std::string> attempts = attemptsOf(stage());
        for (std::size_t i = attempts.size(); i-- > 0;) {
            if (std::holds_alternative<stage::Send>(stage()[i]) &&
                adoptIfBroken(withoutAttempt(stage(), attempts[i]))) {
                return true;
            }
        }
        return false;
    }

    bool removeDirections() {
        const std::size_t before = stage().size();
        for (std::size_t i = before; i-- > 0;) {
            // Without its send, a later direction would name another attempt.
            if (!std::holds_alternative<stage::Send>(stage()[i])) {
                adoptIfBroken(replaced(stage(), i, i + 1));
            }
        }
        return stage().size() < before;
    }

    /// Moves each stretch of one attempt's directions up to that attempt's last, if the run still breaks.
    void gatherSteps() {
        for (std::size_t i = 1; i < stage().size(); ++i) {
            const std::vector<std::string> attempts = attemptsOf(stage());
            std::size_t to = i;
            while (to > 0 && attempts[to - 1] != attempts[i]) {
                --to;
            }
            if (to > 0 && to < i && !attempts[i].empty()) {
                adoptIfBroken(replaced(replaced(stage(), i, i + 1), to, to, {stage()[i]}));
            }
        }
    }

    [[nodiscard]] std::vector<std::optional<Direction>> stepsOf(Stage stage) const {
        std::vector<std::optional<Direction>> steps;
        const Trace trace = run(std::move(stage)).value_or(Trace());
        steps.reserve(trace.events.size());
        for (const Event& event : trace.events) {
            steps.push_back(event.direction ? exactDirection(event) : std::nullopt);
        }
        return steps;
    }

    /// Replaces as many of the like steps from `first` to `end` as it can, with one direction or with none.
    bool nameRun(std::size_t first, std::size_t end, const std::vector<std::optional<Direction>>& wanted) {
        std::vector<Stage> candidates;
        if (end < stage().size() && std::holds_alternative<stage::Drop>(stage()[end])) {
            candidates.push_back(replaced(stage(), first, end));
        }
        const auto stepsBefore =
            std::ranges::count_if(stepsOf(replaced(stage(), first, stage().size())), isStep);
        for (const Point point :
             {Point::End, Point::BeforeReply, Point::AfterEffect, Point::BeforeEffect, Point::FirstWrite}) {
            const Stage toPoint{stage::Run{*attemptOf(stage()[first]), point}};
            const auto taken =
                std::ranges::count_if(stepsOf(replaced(stage(), first, stage().size(), toPoint)), isStep) -
                stepsBefore;
            if (taken > 0 && std::cmp_less_equal(taken, end - first)) {
                candidates.push_back(
                    replaced(stage(), first, first + static_cast<std::size_t>(taken), toPoint));
            }
        }
        std::ranges::stable_sort(candidates, {}, &Stage::size);
        const auto same =
            std::ranges::find(candidates, wanted, [&](const Stage& each) { return stepsOf(each); });
        if (same != candidates.end()) {
            scenario_.stage = *same;
        }
        return same != candidates.end();
    }

    void nameRuns() {
        const auto wanted = stepsOf(stage());
        for (std::size_t first = 0; first < stage().size() && mayGoOn_();) {
            std::size_t end = first + 1;
            while (end < stage().size() && stage()[end] == stage()[first]) {
                ++end;
            }
            const bool isNamed =
                std::holds_alternative<stage::Step>(stage()[first]) && nameRun(first, end, wanted);
            first = isNamed ? first + 1 : end;
        }
    }

    Scenario scenario_;
    const Design& design_;
    Property property_;
    const std::function<bool()>& mayGoOn_;
};

} // namespace

Scenario shortenCounterexample(Scenario scenario, const Design& design, Property property,
                               const std::function<bool()>& mayGoOn) {
    return Shortener(std::move(scenario), design, property, mayGoOn).shorten();
}

std::optional<std::pair<std::size_t, Property>> firstViolation(const Trace& trace, PropertySet properties) {
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        for (const Violation& violation : trace.events[step].violations) {
            if (properties.contains(violation.property)) {
                return std::pair(step, violation.property);
            }
        }
    }
    return std::nullopt;
}

Expected<SearchResult> judgeRun(Scenario scenario, const Design& design, PropertySet properties,
                                SearchResult result) {
    return simulate(scenario, design).map([&](const Trace& trace) {
        const auto violation = firstViolation(trace, properties);
        result.verdict = violation ? Verdict::Broken : Verdict::Holds;
        if (violation) {
            scenario.title = translate("Search", "A run that breaks %1").arg(nameOf(violation->second));
            result.counterexample = std::move(scenario);
            result.violations = finalSnapshot(trace).broken() & properties;
            result.explanation = explainStep(trace, violation->first);
        }
        return std::move(result);
    });
}

} // namespace idemlab
