#include "core/course/exercise/key_file.h"
#include "core/course/exercise/sources.h"
#include "core/sim/scenario_tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

constexpr std::string_view builtInFolder = ":/lessons/exercises";

template <typename Read>
auto readEach(const TomlNode* list, Read read) {
    std::vector<decltype(read(*list))> all;
    if (list != nullptr) {
        std::ranges::transform(list->items(), std::back_inserter(all), read);
    }
    return all;
}

Situation readSituation(const TomlNode& table, const Path& folder) {
    const TomlFields fields(table, {"name", "text", "scenario", "effects", "replies"});
    Situation situation{lowerCase(fields.require("name").word()), fields.require("text").word(),
                        readStaging(fields.require("scenario"), folder)};
    situation.scenario.expect.reset(); // it would give the answer away
    situation.effects = readEach(fields.find("effects"), std::mem_fn(&TomlNode::choice<Operation>));
    situation.replies = readEach(fields.find("replies"), [&](const TomlNode& node) {
        const auto attempt = parseAttemptName(node.word());
        if (!attempt) {
            node.reject(R"(name an attempt, such as "phone.1")");
        }
        return requireName(situation.scenario.clients, attempt->client, "client", node) +
               node.word().substr(attempt->client.size());
    });
    if (situation.effects.empty() && situation.replies.empty()) {
        table.reject("a situation must ask about some 'effects' or 'replies'");
    }
    return situation;
}

Case readCase(const TomlNode& table, const Path& folder) {
    const TomlFields fields(table, {"search", "play", "attempts"});
    const TomlNode* const play = fields.find("play");
    const TomlNode* const attempts = fields.find("attempts");
    if (play != nullptr && table.members().size() > 1) {
        table.reject("a case has either 'play', or 'search' and 'attempts'");
    }
    if (play != nullptr) {
        return {readStaging(*play, folder), true};
    }
    Scenario cast = readStaging(fields.require("search"), folder);
    cast.stage.clear();
    cast.expect.reset();
    return {std::move(cast), false,
            attempts != nullptr ? static_cast<int>(attempts->integer(1, maxBound)) : Case().attempts};
}

void readBounds(const TomlNode& table, Assignment& assignment) {
    const TomlFields fields(table, {"drops", "crashes", "jumps", "provider_drops", "max_states"});
    Bounds& bounds = assignment.bounds;
    for (const auto& [name, bound] :
         {std::pair("drops", &bounds.drops), std::pair("crashes", &bounds.crashes),
          std::pair("jumps", &bounds.jumps)}) {
        if (const TomlNode* const node = fields.find(name)) {
            *bound = static_cast<int>(node->integer(0, maxBound));
        }
    }
    if (const TomlNode* const providerDrops = fields.find("provider_drops")) {
        bounds.providerDrops = providerDrops->boolean();
    }
    if (const TomlNode* const maxStates = fields.find("max_states")) {
        assignment.maxStates = maxStates->integer(1, defaultMaxStates);
    }
}

Flaw readFlaw(const TomlNode& table, const Path& folder) {
    const TomlFields fields(table, {"text", "breaks", "trigger", "controls"});
    Flaw flaw{.text = fields.require("text").word(), .breaks = {}};
    for (const TomlNode& property : fields.require("breaks").items()) {
        flaw.breaks.add(property.choice<Property>());
    }
    if (const TomlNode* const trigger = fields.find("trigger")) {
        flaw.trigger = trigger->choice<Trigger>();
    }
    flaw.controls =
        readEach(fields.find("controls"), [&](const TomlNode& node) { return readStaging(node, folder); });
    return flaw;
}

void readSettings(const TomlFields& fields, Assignment& assignment) {
    if (const TomlNode* const name = fields.find("name")) {
        assignment.name = lowerCase(name->word());
    }
    assignment.title = fields.require("title").word();
    assignment.task = fields.require("task").word();
    if (const TomlNode* const assessment = fields.find("assessment")) {
        assignment.assessment = assessment->boolean();
    }
    if (const TomlNode* const varies = fields.find("vary_values")) {
        assignment.variesValues = varies->boolean();
    }
    if (const TomlNode* const bounds = fields.find("bounds")) {
        readBounds(*bounds, assignment);
    }
    if (const TomlNode* const points = fields.find("points")) {
        for (const TomlNode& each : points->members()) {
            const Part part = each.orReject(parseName<Part>(each.name));
            const int least = part == Part::Implementation ? 1 : 0;
            assignment.points.at(static_cast<std::size_t>(part)) =
                static_cast<int>(each.integer(least, 1000));
        }
    }
}

/// A part that is worth nothing may be left out of the file.
void readParts(const TomlFields& fields, const Path& folder, Assignment& assignment) {
    const auto list = [&](std::string_view name) {
        const TomlNode& node = fields.require(name);
        if (node.items().empty()) {
            node.reject(fmt::format("'{}' cannot be empty", name));
        }
        return &node;
    };
    if (assignment.pointsFor(Part::Outcome) > 0) {
        for (const TomlNode& node : list("situations")->items()) {
            Situation situation = readSituation(node, folder);
            if (std::ranges::count(assignment.situations, situation.name, &Situation::name) > 0) {
                node.reject(fmt::format("two situations are named '{}'", situation.name));
            }
            assignment.situations.push_back(std::move(situation));
        }
    }
    assignment.cases = readEach(list("cases"), [&](const TomlNode& node) { return readCase(node, folder); });
    assignment.roles = readEach(fields.find("roles"), std::mem_fn(&TomlNode::choice<Role>));
    if (assignment.pointsFor(Part::Unsafe) > 0) {
        assignment.flaw = readFlaw(fields.require("flaw"), folder);
    }
    if (assignment.pointsFor(Part::Explanation) > 0) {
        assignment.question = fields.require("question").word();
    }
}

Expected<Assignment> loadAssignmentFile(const Path& file) {
    const Path folder = file.parent_path();
    Assignment assignment{.name = lowerCase(pathText(folder.filename()))};
    const auto read = [&](const TomlNode& root) {
        const TomlFields fields(root,
                                {"format", "name", "title", "task", "question", "assessment", "points",
                                 "start", "vary_values", "bounds", "situations", "cases", "roles", "flaw"});
        readSettings(fields, assignment);
        assignment.start = readRun(fields.require("start"), folder);
        readParts(fields, folder, assignment);
    };
    const auto loaded = readTextFile(file).and_then(
        [&](const std::string& text) { return readToml(text, pathText(file), assignmentFormat, read); });
    const Path keyFile = folder / keyFileName;
    if (!loaded || listFolder(keyFile.parent_path()).empty()) {
        return loaded.map([&] { return std::move(assignment); });
    }
    return loadKey(keyFile, assignment).map([&](AnswerKey key) {
        assignment.key = std::move(key);
        return std::move(assignment);
    });
}

} // namespace

std::vector<std::string> builtInAssignments() {
    std::vector<std::string> names;
    for (const Path& folder : listFolder(builtInFolder)) {
        if (std::ranges::count(listFolder(folder), folder / assignmentFileName) > 0) {
            names.push_back(pathText(folder.filename()));
        }
    }
    return names;
}

Expected<Assignment> loadAssignment(std::string_view nameOrPath, const Path& folder) {
    const std::vector<std::string> builtIns = builtInAssignments();
    if (const std::string name = lowerCase(trimmed(nameOrPath)); std::ranges::count(builtIns, name) > 0) {
        return loadAssignmentFile(Path(builtInFolder) / name / assignmentFileName);
    }
    Path path = nameOrPath.starts_with(":/") ? pathFromText(nameOrPath) : folder / pathFromText(nameOrPath);
    if (std::error_code unreadable; !pathText(path).starts_with(":/")) {
        path = std::filesystem::absolute(path, unreadable);
    }
    if (path.extension() == ".toml") {
        return loadAssignmentFile(path.lexically_normal());
    }
    if (listFolder(path).empty()) {
        return fail(fmt::format("'{}' is neither a built-in assignment nor a folder that holds one. {}",
                                shortened(nameOrPath, 60), suggestion(nameOrPath, builtIns)));
    }
    return loadAssignmentFile((path / assignmentFileName).lexically_normal());
}

} // namespace idemlab::exercise
