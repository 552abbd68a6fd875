#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/compare/matrix.h"
#include "core/sim/library.h"
#include "core/values/escaping.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

struct Comparison {
    std::vector<std::string> scenarios;
    std::vector<std::string> designs;
    std::vector<std::vector<Summary>> rows;
};

std::vector<std::string> givenOrBuiltIn(std::vector<std::string> given,
                                        const std::vector<BuiltIn>& builtIns) {
    if (given.empty()) {
        std::ranges::transform(builtIns, std::back_inserter(given), &BuiltIn::name);
    }
    return given;
}

Expected<Comparison> compareChosen(const Arguments& arguments) {
    Comparison comparison{givenOrBuiltIn(arguments.all("SCENARIO"), builtInScenarios()),
                          givenOrBuiltIn(arguments.all("--design"), builtInDesigns())};
    std::vector<Scenario> scenarios;
    for (const std::string& name : comparison.scenarios) {
        const auto loaded = loadScenario(name);
        if (!loaded) {
            return fail(loaded.error());
        }
        scenarios.push_back(loaded->scenario);
    }
    std::vector<std::shared_ptr<const Design>> designs;
    for (const std::string& name : comparison.designs) {
        const auto design = loadDesign(name);
        if (!design) {
            return fail(design.error());
        }
        designs.push_back(*design);
    }
    std::optional<DatabaseKind> database;
    if (arguments.has("--database")) {
        const auto named = parseName<DatabaseKind>(arguments.text("--database"));
        if (!named) {
            return fail(named.error());
        }
        database = *named;
    }
    return runMatrix(std::move(scenarios), designs, database).map([&](auto rows) {
        comparison.rows = std::move(rows);
        return comparison;
    });
}

std::string comparisonJson(const Comparison& comparison) {
    Array runs;
    for (std::size_t design = 0; design < comparison.designs.size(); ++design) {
        for (std::size_t scenario = 0; scenario < comparison.scenarios.size(); ++scenario) {
            const Summary& summary = comparison.rows[design][scenario];
            Array effects{{"charge", 0}};
            Array violations;
            Array refusals;
            for (const auto& [operation, count] : summary.effects) {
                effects.set(nameOf(operation), count);
            }
            std::ranges::for_each(summary.broken.names(),
                                  [&](const std::string& name) { violations.append(name); });
            std::ranges::for_each(summary.refusals, [&](int status) { refusals.append(status); });
            runs.append(Array{{"design", comparison.designs[design]},
                              {"scenario", comparison.scenarios[scenario]},
                              {"effects", effects},
                              {"violations", violations},
                              {"refusals", refusals}});
        }
    }
    return writeJson(Array{{"runs", runs}}) + "\n";
}

/// Two lines to a design: the effects, and under them the verdict.
std::string comparisonTable(const Comparison& comparison) {
    std::vector<std::vector<std::string>> lines{{""}};
    std::ranges::transform(comparison.scenarios, std::back_inserter(lines.front()),
                           [](const auto& name) { return oneLine(name); });
    for (std::size_t design = 0; design < comparison.designs.size(); ++design) {
        std::vector<std::string> effects{oneLine(comparison.designs[design])};
        std::vector<std::string> verdicts{""};
        for (const Summary& summary : comparison.rows[design]) {
            effects.push_back(summary.effectsText());
            verdicts.push_back(summary.verdictText());
        }
        lines.insert(lines.end(), {{}, effects, verdicts});
    }
    std::vector<std::size_t> widths(lines.front().size());
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            widths[column] = std::max(widths[column], line[column].size() + 2);
        }
    }
    std::string table;
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            table += fmt::format("{:<{}}", line[column], column + 1 < line.size() ? widths[column] : 1);
        }
        table += "\n";
    }
    return table;
}

Expected<ExitStatus> printComparison(const Arguments& arguments) {
    return compareChosen(arguments).and_then([&](const Comparison& comparison) {
        const bool allHold = std::ranges::all_of(comparison.rows, [](const auto& row) {
            return std::ranges::all_of(row, [](const Summary& summary) { return summary.broken.empty(); });
        });
        return writeOutput(arguments.has("--json") ? comparisonJson(comparison) : comparisonTable(comparison))
            .map([&] { return allHold ? ExitStatus::Holds : ExitStatus::Broken; });
    });
}

} // namespace

Command compareCommand() {
    return {
        "compare",
        "Run every scenario on every design",
        {{"SCENARIO", "", "Built-in scenarios or .toml files; by default, all the built-in ones", Arity::Any},
         {"--design", "DESIGN", "A built-in design or a .php file; repeat it, or leave it out for all",
          Arity::Any},
         databaseParameter(),
         jsonParameter()},
        printComparison};
}

} // namespace idemlab
