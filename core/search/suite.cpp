#include "core/search/suite.h"

#include "core/search/counterexample.h"
#include "core/values/phrase.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

std::string paymentBody(int amount, std::string_view card = "4242424242424242") {
    return fmt::format(R"({{"amount":{},"card":"{}","currency":"USD"}})", amount, card);
}

Scenario lonePhone(std::string title, std::vector<Direction> stage = {}) {
    Scenario scenario = blankScenario();
    scenario.title = std::move(title);
    scenario.intents.front().body = paymentBody(5000);
    scenario.stage = std::move(stage);
    return scenario;
}

/// The phone, and a tablet that starts as its copy. `change` may give the tablet an intent of its own.
Scenario phoneAndTablet(std::string title, const std::function<void(Client&, Intent&)>& change) {
    Scenario scenario = lonePhone(std::move(title));
    Client tablet = scenario.clients.front();
    Intent second = scenario.intents.front();
    tablet.name = "tablet";
    change(tablet, second);
    if (second != scenario.intents.front()) {
        tablet.intent = second.name = "second-order";
        scenario.intents.push_back(std::move(second));
    }
    scenario.clients.push_back(std::move(tablet));
    return scenario;
}

std::vector<SuiteCase> makeSuiteCases() {
    const auto pair = [](std::string name, std::string title,
                         const std::function<void(Client&, Intent&)>& change) {
        return SuiteCase{std::move(name), phoneAndTablet(std::move(title), change), false, 1};
    };
    Scenario keyless = lonePhone(translate("Suite", "A request with no key"));
    keyless.clients.front().key.reset();
    keyless.clients.front().keys = KeyPolicy::None;
    Scenario declined = lonePhone(translate("Suite", "A declined card"));
    declined.intents.front().body = paymentBody(5000, declinedCard);
    Scenario lone = lonePhone(translate("Suite", "A lone request"), {stage::Send{"phone"}});
    lone.clients.front().retries = 0;

    return {
        {"same-key",
         phoneAndTablet(translate("Suite", "Two clients with one intent and key"), [](Client&, Intent&) {})},
        pair("field-order", translate("Suite", "The same fields in another order"),
             [](Client& tablet, Intent&) {
                 tablet.rawBody = R"({ "currency": "USD", "card": "4242424242424242", "amount": 5000 })";
             }),
        pair("changed-amount", translate("Suite", "One key with a changed amount"),
             [](Client&, Intent& second) { second.body = paymentBody(9000); }),
        pair("other-account", translate("Suite", "One key and body from another account"),
             [](Client&, Intent& second) { second.account = "globex"; }),
        pair("other-endpoint", translate("Suite", "One key and body on another endpoint"),
             [](Client&, Intent& second) { second.path = "/api/v1/orders"; }),
        pair("two-keys", translate("Suite", "Two keys with one body"),
             [](Client& tablet, Intent& second) {
                 tablet.key = "b41d03f2";
                 second.name.clear();
             }),
        {"missing-key", std::move(keyless)},
        {"declined-card", std::move(declined)},
        {"store-down",
         lonePhone(translate("Suite", "The store is down, and a reply is lost"),
                   {stage::Store{StoreHealth::Down}, stage::Send{"phone"}, stage::Drop{"phone.1"}}),
         true},
        {"late-retry",
         lonePhone(translate("Suite", "A lost reply, retried after 23 hours"),
                   {stage::Send{"phone"}, stage::Drop{"phone.1"}, stage::Jump{23 * searchJumpSeconds},
                    stage::Sweep{}, stage::Send{"phone"}}),
         true},
        {"lone-request", std::move(lone), true},
    };
}

Expected<SearchResult> checkCase(const SuiteCase& each, const Design& design, const SuiteOptions& options,
                                 std::int64_t statesBefore) {
    Scenario scenario = each.scenario;
    scenario.design = pathText(pathFromText(design.file).stem());
    scenario.designSource = design.source;
    scenario.database = options.database;
    scenario.provider = options.provider;
    if (each.staged) {
        return judgeRun(std::move(scenario), design, options.search.properties, {});
    }
    SearchOptions limits = options.search;
    limits.bounds.attempts = options.overridesAttempts ? limits.bounds.attempts : each.attempts;
    if (limits.onProgress) {
        limits.onProgress = [&](std::int64_t states) {
            return options.search.onProgress(statesBefore + states);
        };
    }
    return search(scenario, design, limits);
}

} // namespace

const std::vector<SuiteCase>& suiteCases() {
    static const std::vector<SuiteCase> cases = makeSuiteCases();
    return cases;
}

Expected<SuiteResult> checkSuite(const Design& design, const SuiteOptions& options) {
    std::vector<std::string> known;
    std::ranges::transform(suiteCases(), std::back_inserter(known), &SuiteCase::name);
    for (const std::string& name : options.cases) {
        if (std::ranges::count(known, name) == 0) {
            return fail(
                fmt::format("the suite has no case '{}'. {}", shortened(name, 60), suggestion(name, known)));
        }
    }
    SuiteResult suite{.overall = {.verdict = Verdict::Holds, .bounds = options.search.bounds}};
    SearchResult& overall = suite.overall;
    overall.bounds.clients = overall.bounds.clients.value_or(2);
    for (const SuiteCase& each : suiteCases()) {
        if (!options.cases.empty() && std::ranges::count(options.cases, each.name) == 0) {
            continue;
        }
        auto result = checkCase(each, design, options, overall.states);
        if (!result) {
            return fail(result.error());
        }
        const std::int64_t states = overall.states + result->states;
        if (overall.verdict != Verdict::Broken && result->verdict != Verdict::Holds) {
            const Bounds bounds = overall.bounds;
            overall = *result;
            overall.bounds = bounds;
        }
        overall.states = states;
        suite.cases.emplace_back(&each, std::move(*result));
        const bool cancelled = options.search.onProgress && !options.search.onProgress(states);
        if (cancelled && overall.verdict == Verdict::Holds) {
            overall.verdict = Verdict::Unfinished;
        }
        if (cancelled || (options.stopsAtFirstFailure && overall.verdict == Verdict::Broken)) {
            break;
        }
    }
    return suite;
}

} // namespace idemlab
