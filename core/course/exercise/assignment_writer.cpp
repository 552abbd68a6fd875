#include "core/course/exercise/key_file.h"
#include "core/values/toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::exercise {
namespace {

template <typename Range, typename Text>
std::string quotedList(const Range& items, Text text) {
    std::vector<std::string> quoted;
    quoted.reserve(items.size());
    for (const auto& item : items) {
        quoted.push_back(tomlString(text(item)));
    }
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string settingsText(const Assignment& assignment) {
    std::string text = fmt::format(
        "format = {}\nname = {}\ntitle = {}\ntask = {}\nquestion = {}\nassessment = {}\nvary_values = {}\n"
        "start = \"start.toml\"\nroles = {}\n\n[points]\n",
        assignmentFormat, tomlString(assignment.name), tomlString(assignment.title),
        tomlText(assignment.task + "\n"), tomlString(assignment.question), assignment.assessment,
        assignment.variesValues, quotedList(assignment.roles, nameOf<Role>));
    for (const Part part : allOf<Part>()) {
        text += fmt::format("{} = {}\n", nameOf(part), assignment.pointsFor(part));
    }
    const Bounds& bounds = assignment.bounds;
    return text + fmt::format("\n[bounds]\ndrops = {}\ncrashes = {}\njumps = {}\nprovider_drops = {}\n"
                              "max_states = {}\n",
                              bounds.drops, bounds.crashes, bounds.jumps, bounds.providerDrops,
                              assignment.maxStates);
}

} // namespace

FileSet assignmentFiles(const Assignment& assignment) {
    FileSet files = assignment.key ? keyFiles(*assignment.key) : FileSet();
    files["start.toml"] = writeScenario(assignment.start);
    std::map<std::string, std::string> fileOfText;
    const auto addScenario = [&](const Scenario& scenario) {
        const auto entry =
            fileOfText
                .emplace(writeScenario(scenario), fmt::format("scenarios/{}.toml", fileOfText.size() + 1))
                .first;
        files[entry->second] = entry->first;
        return entry->second;
    };
    const Flaw& flaw = assignment.flaw;
    std::string text = settingsText(assignment);
    text += fmt::format("\n[flaw]\ntext = {}\nbreaks = {}\ntrigger = \"{}\"\ncontrols = {}\n",
                        tomlString(flaw.text), quotedList(flaw.breaks.list(), nameOf<Property>),
                        nameOf(flaw.trigger), quotedList(flaw.controls, addScenario));
    for (const Situation& each : assignment.situations) {
        text += fmt::format(
            "\n[[situations]]\nname = {}\ntext = {}\nscenario = \"{}\"\neffects = {}\nreplies = {}\n",
            tomlString(each.name), tomlString(each.text), addScenario(each.scenario),
            quotedList(each.effects, nameOf<Operation>), quotedList(each.replies, std::identity()));
    }
    for (const Case& each : assignment.cases) {
        text += fmt::format("\n[[cases]]\n{} = \"{}\"\n", each.staged ? "play" : "search",
                            addScenario(each.scenario));
        text += each.staged ? "" : fmt::format("attempts = {}\n", each.attempts);
    }
    files[std::string(assignmentFileName)] = text;
    return files;
}

} // namespace idemlab::exercise
