#include "app/cli/chosen_run.h"

#include "core/export/json/open_run.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"

namespace idemlab {

Parameter scenarioParameter(Arity arity) {
    return {"SCENARIO", "", "A built-in scenario, a .toml file, or a .json trace", arity};
}

Parameter designParameter() {
    return {"--design", "DESIGN", "A built-in design or a .php file"};
}

Parameter databaseParameter() {
    return {"--database", "DATABASE", "One of the databases that `idemlab list` shows"};
}

Parameter jsonParameter() {
    return {"--json", "", "Print JSON", Arity::Flag};
}

Expected<ChosenRun> loadChosen(const Arguments& arguments) {
    auto source = openRunSource(arguments.text("SCENARIO"));
    if (!source) {
        return fail(source.error());
    }
    if (source->liveTrace) {
        if (arguments.has("--design") || arguments.has("--database")) {
            return fail("a trace from the live server is read-only, so it takes no --design or --database",
                        pathText(source->origin));
        }
        return ChosenRun{.trace = std::move(*source->liveTrace)};
    }
    Scenario& scenario = source->scenario.value();
    const auto database =
        parseName<DatabaseKind>(arguments.text("--database", std::string(nameOf(scenario.database))));
    if (!database) {
        return fail(database.error());
    }
    scenario.database = *database;
    if (arguments.has("--design")) {
        scenario.design = arguments.text("--design");
        scenario.designSource.reset();
    }
    auto design =
        arguments.has("--design") ? loadDesign(scenario.design) : loadDesignOf(scenario, source->origin);
    return design.map([&](const auto& loaded) { return ChosenRun{std::move(scenario), loaded}; });
}

Expected<ChosenRun> runChosen(const Arguments& arguments) {
    auto chosen = loadChosen(arguments);
    if (chosen && chosen->scenario) {
        auto trace = simulate(*chosen->scenario, *chosen->design);
        if (!trace) {
            return fail(trace.error().message, arguments.text("SCENARIO"));
        }
        chosen->trace = std::move(*trace);
    }
    return chosen;
}

} // namespace idemlab
