#include "app/cli/check_report.h"
#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/sim/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <ranges>

namespace idemlab {
namespace {

volatile std::sig_atomic_t checkInterrupted = 0;

/// Shows progress, and lets Ctrl-C end the search with a report.
std::function<bool(std::int64_t)> watchSearch() {
    std::signal(SIGINT, [](int) { checkInterrupted = 1; });
    return [shown = std::chrono::steady_clock::now()](std::int64_t states) mutable {
        if (const auto now = std::chrono::steady_clock::now(); now - shown > std::chrono::milliseconds(150)) {
            shown = now;
            showProgress(fmt::format("Searching: {} states. Ctrl-C stops.", states));
        }
        return checkInterrupted == 0;
    };
}

Expected<PropertySet> readProperties(const std::string& list) {
    PropertySet properties;
    for (const auto name : std::views::split(list, ',')) {
        const auto property = parseName<Property>(std::string_view(name.begin(), name.end()));
        if (!property) {
            return fail(property.error());
        }
        properties.add(*property);
    }
    return properties.empty() ? fail("--properties needs at least one name")
                              : Expected<PropertySet>(properties);
}

Expected<SearchOptions> readSearchOptions(const Arguments& arguments) {
    SearchOptions options;
    Bounds& bounds = options.bounds;
    int clients = 0;
    const std::array<std::tuple<const char*, int*, int, int>, 5> flags{
        {{"--clients", &clients, 1, maxSearchClients},
         {"--attempts", &bounds.attempts, 1, maxBound},
         {"--drops", &bounds.drops, 0, maxBound},
         {"--crashes", &bounds.crashes, 0, maxBound},
         {"--jumps", &bounds.jumps, 0, maxBound}}};
    for (const auto& [flag, bound, least, most] : flags) {
        const auto value = arguments.integer(flag, *bound, least, most);
        if (!value) {
            return fail(value.error());
        }
        *bound = static_cast<int>(*value);
    }
    bounds.clients = clients > 0 ? std::optional(clients) : std::nullopt;
    const auto maxStates = arguments.integer("--max-states", defaultMaxStates, 1, 4'000'000'000);
    const auto properties =
        arguments.has("--properties") ? readProperties(arguments.text("--properties")) : PropertySet::all();
    if (!maxStates || !properties) {
        return fail(maxStates ? properties.error() : maxStates.error());
    }
    options.maxStates = *maxStates;
    options.properties = *properties;
    options.onProgress = watchSearch();
    return options;
}

Expected<CheckReport> checkScenario(const Arguments& arguments, const SearchOptions& options) {
    return loadChosen(arguments).and_then([&](const ChosenRun& chosen) -> Expected<CheckReport> {
        if (!chosen.scenario) {
            return fail("a trace from the live server has no cast to search", arguments.text("SCENARIO"));
        }
        return search(*chosen.scenario, *chosen.design, options).map([&](SearchResult result) {
            return CheckReport{
                chosen.design, chosen.scenario->database, options.properties, {.overall = std::move(result)}};
        });
    });
}

Expected<CheckReport> checkDesign(const Arguments& arguments, const SearchOptions& options) {
    if (!arguments.has("--design")) {
        return fail("check needs a SCENARIO, or --design for the whole suite");
    }
    const auto design = loadDesign(arguments.text("--design"));
    const auto database = parseName<DatabaseKind>(arguments.text("--database", "postgres"));
    if (!design || !database) {
        return fail(design ? database.error() : design.error());
    }
    return checkSuite(
               **design,
               {.search = options, .overridesAttempts = arguments.has("--attempts"), .database = *database})
        .map([&](SuiteResult result) {
            return CheckReport{*design, *database, options.properties, std::move(result)};
        });
}

/// The saved run must find its design from any folder, so it carries one that is not built in.
void attachDesign(Scenario& scenario, const Design& design) {
    scenario.design = pathText(pathFromText(design.file).stem());
    const bool isBuiltIn = std::ranges::any_of(builtInDesigns(), [&](const BuiltIn& each) {
        return each.name == scenario.design && readTextFile(each.path) == design.source;
    });
    scenario.designSource = isBuiltIn ? std::nullopt : std::optional(design.source);
}

Expected<ExitStatus> check(const Arguments& arguments) {
    auto report = readSearchOptions(arguments).and_then([&](const SearchOptions& options) {
        return arguments.has("SCENARIO") ? checkScenario(arguments, options)
                                         : checkDesign(arguments, options);
    });
    showProgress("");
    if (!report) {
        return fail(report.error());
    }
    report->interrupted = checkInterrupted != 0;
    SearchResult& overall = report->result.overall;
    if (overall.counterexample) {
        attachDesign(*overall.counterexample, *report->design);
        report->savedAs = arguments.text("--counterexample");
    }
    const auto saved = report->savedAs.empty()
                           ? Expected<void>()
                           : writeOutput(writeScenario(*overall.counterexample), report->savedAs);
    if (!saved) {
        return fail(saved.error());
    }
    constexpr std::array statuses{ExitStatus::Holds, ExitStatus::Broken, ExitStatus::Unfinished};
    const ExitStatus status = statuses[static_cast<std::size_t>(overall.verdict)];
    if (arguments.has("--json")) {
        return writeOutput(checkJson(*report)).map([&] { return status; });
    }
    print(checkText(*report));
    return status;
}

} // namespace

Command checkCommand() {
    return {
        "check",
        "Try every order of steps within bounds",
        {{"SCENARIO", "", "Whose cast to search; without one, the design faces the whole suite"},
         designParameter(),
         databaseParameter(),
         {"--clients", "N", "Resize the cast, adding copies of its first client"},
         {"--attempts", "N", "Attempts per client (default 2)"},
         {"--drops", "N", "Messages lost, on either hop (default 1)"},
         {"--crashes", "N", "Workers killed (default 1)"},
         {"--jumps", "N", "Clock jumps of one hour, each followed by a sweep (default 1)"},
         {"--properties", "A,B", "Check only these"},
         {"--max-states", "N", fmt::format("Give up after this many states (default {})", defaultMaxStates)},
         {"--counterexample", "FILE", "Save the failing run as a scenario"},
         jsonParameter()},
        check};
}

} // namespace idemlab
