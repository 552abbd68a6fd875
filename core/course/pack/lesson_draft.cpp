#include "core/course/pack/lesson_draft.h"

#include "core/course/judging/stage_words.h"
#include "core/sim/library.h"
#include "core/values/toml.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::course {
namespace {

struct LessonDraft {
    std::string tasks;
    std::string text;
    std::string solutions;

    void add(std::string_view name, std::string_view kind, const std::string& goal, const std::string& fields,
             const std::string& words, const std::string& solution) {
        tasks += fmt::format("\n[[tasks]]\nname = \"{}\"\nkind = \"{}\"\ngoal = {}\n{}", name, kind,
                             tomlString(goal), fields);
        text += fmt::format("\n## {}\n\n{}\n", name, words);
        solutions += fmt::format("\n[{}]\n{}", name, solution);
    }
};

/// Names in a scenario are the user's text, and must not become Markdown.
std::string escapeMarkdown(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        escaped += std::string_view("\\`*_[]<>#&~|").find(c) != std::string_view::npos ? "\\" : "";
        escaped += c == '\n' ? ' ' : c;
    }
    return escaped;
}

void addPrediction(const Scenario& run, const Trace& trace, LessonDraft& draft) {
    const Snapshot end = finalSnapshot(trace);
    const std::string noun(end.intended.size() == 1 ? nameOf(end.intended.begin()->first) : "effect");
    const std::string ask = noun == "effect" ? "effects" : "effects." + noun;
    const std::int64_t actual = parseInteger(Measure::parse(ask)->read(trace, end).value_or("")).value_or(0);
    const std::int64_t least = actual - actual % 4;
    draft.add("guess", "predict", fmt::format("Predict the number of {}s", noun),
              fmt::format("show = {}\nask = \"{}\"\noptions = [{}, {}, {}, {}]\n", run.stage.empty() ? 0 : 1,
                          ask, least, least + 1, least + 2, least + 3),
              run.stage.empty()
                  ? "Read the design. Nothing goes wrong on the network."
                  : "Read the design. This will happen: " + escapeMarkdown(tellDirections(run.stage)),
              fmt::format("answer = {}\n", actual));
}

void addStaging(const Scenario& run, Property property, LessonDraft& draft) {
    Scenario calm = run;
    calm.stage.clear();
    const auto trace = play(calm);
    if (!trace || finalSnapshot(*trace).broken().contains(property)) {
        return;
    }
    std::string directions;
    for (const Direction& direction : run.stage) {
        directions += "  " + directionText(direction) + ",\n";
    }
    draft.add("break", "stage", fmt::format("Break “{}”", titleOf(property)),
              fmt::format("stage = []\nbreaks = \"{}\"\n", nameOf(property)),
              fmt::format("Now stage it yourself. The rule to break: {}", meaningOf(property)),
              "stage = [\n" + directions + "]\n");
}

/// As much trouble as the run has, and no more.
Bounds boundsOf(const Trace& trace) {
    const auto any = [&](EventKind kind, bool onProviderHop = false) {
        return std::ranges::any_of(trace.events, [&](const Event& event) {
            return event.kind == kind && (!onProviderHop || event.message >= Message::ProviderCall);
        });
    };
    return {.attempts = trace.clients.size() > 2 ? 1 : 2,
            .drops = any(EventKind::Drop) ? 1 : 0,
            .crashes = any(EventKind::Crash) ? 1 : 0,
            .jumps = 0,
            .providerDrops = any(EventKind::Drop, true)};
}

void addFix(const Scenario& run, const Bounds& bounds, const KeepGoing& keepGoing, LessonDraft& draft) {
    const SearchOptions options{.bounds = bounds, .maxStates = 500'000};
    const Task task{.start = run,
                    .mayChange = {Freedom::Design},
                    .demand = ChangeTask{{{.kind = CheckKind::Run, .scenario = run},
                                          {.kind = CheckKind::Search, .scenario = run, .search = options}}}};
    for (const BuiltIn& design : builtInDesigns()) {
        Work work{run};
        work.scenario.design = design.name;
        work.scenario.designSource.reset();
        if (judge(task, work, keepGoing).passed) {
            draft.add(
                "fix", "change", "Change the design until no order of steps breaks it",
                fmt::format("checks = [\n  {{ kind = \"run\", title = \"The staged run\" }},\n"
                            "  {{ kind = \"search\", attempts = {}, drops = {}, crashes = {}, jumps = 0, "
                            "provider_drops = {}, max_states = {} }},\n]\n",
                            bounds.attempts, bounds.drops, bounds.crashes, bounds.providerDrops,
                            options.maxStates),
                "Edit the code. After each edit, the search tries every order of steps.",
                fmt::format("design = \"{}\"\n", design.name));
            return;
        }
    }
}

} // namespace

Expected<FileSet> draftLesson(const std::string& title, const Scenario& run, const KeepGoing& keepGoing) {
    return play(run).map([&](const Trace& trace) {
        LessonDraft draft;
        addPrediction(run, trace, draft);
        if (const std::vector<Property> broken = finalSnapshot(trace).broken().list(); !broken.empty()) {
            addStaging(run, broken.front(), draft);
            addFix(run, boundsOf(trace), keepGoing, draft);
        }
        FileSet files;
        Scenario scenario = run;
        scenario.title = title;
        scenario.expect.reset();
        scenario.bookmarks.clear();
        if (const auto source = std::exchange(scenario.designSource, std::nullopt)) {
            scenario.design = "design.php";
            files[scenario.design] = *source;
        }
        files["run.toml"] = writeScenario(scenario);
        files[std::string(lessonFileName)] =
            fmt::format("format = {}\ntitle = {}\nscenario = \"run.toml\"\n{}", lessonFormat,
                        tomlString(title), draft.tasks);
        files[std::string(lessonTextFileName)] = draft.text.substr(1);
        files[std::string(solutionFileName)] = fmt::format("format = {}\n{}", lessonFormat, draft.solutions);
        return files;
    });
}

} // namespace idemlab::course
