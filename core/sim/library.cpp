#include "core/sim/library.h"

#include "core/values/toml.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

/// Reads one list of lessons/library.toml, which gives the built-ins their order and their summaries.
std::vector<BuiltIn> readBuiltIns(const std::string& kind, const std::string& extension) {
    const Path folder = ":/lessons";
    std::vector<BuiltIn> all;
    const auto read =
        readToml(readTextFile(folder / "library.toml").value(), "library.toml", 1, [&](const TomlNode& root) {
            for (const TomlNode& item :
                 TomlFields(root, {"format", "designs", "scenarios"}).require(kind).items()) {
                const TomlFields fields(item, {"name", "summary"});
                const std::string name = fields.require("name").text();
                all.push_back({name, fields.require("summary").text(), folder / kind / (name + extension)});
            }
        });
    return read.map([&] { return all; }).value();
}

/// The built-in's file, or else the path that the text names.
Expected<Path> locate(const std::vector<BuiltIn>& builtIns, std::string_view nameOrPath, const Path& folder,
                      std::string_view noun) {
    const auto builtIn = std::ranges::find(builtIns, lowerCase(trimmed(nameOrPath)), &BuiltIn::name);
    if (builtIn != builtIns.end()) {
        return builtIn->path;
    }
    const Path given = pathFromText(nameOrPath);
    Path path = nameOrPath.starts_with(":/") ? given : (folder / given).lexically_normal();
    std::error_code unreadable;
    if (given.has_extension() || given.has_parent_path() ||
        std::filesystem::is_regular_file(path, unreadable)) {
        return path;
    }
    std::vector<std::string> known;
    std::ranges::transform(builtIns, std::back_inserter(known), &BuiltIn::name);
    return fail(fmt::format("'{}' is neither a built-in {} nor a file. {}", shortened(nameOrPath, 60), noun,
                            suggestion(nameOrPath, known)));
}

/// The line of a scenario's file that names its design.
int designLine(const Path& origin) {
    int line = 0;
    const auto read =
        readToml(readTextFile(origin).value_or(""), {}, scenarioFormat, [&](const TomlNode& root) {
            for (const TomlNode& member : root.members()) {
                line = lowerCase(member.name) == "design" ? member.line : line;
            }
        });
    return read ? line : 0;
}

} // namespace

const std::vector<BuiltIn>& builtInDesigns() {
    static const std::vector<BuiltIn> designs = readBuiltIns("designs", ".php");
    return designs;
}

const std::vector<BuiltIn>& builtInScenarios() {
    static const std::vector<BuiltIn> scenarios = readBuiltIns("scenarios", ".toml");
    return scenarios;
}

Expected<std::shared_ptr<const Design>> loadDesign(std::string_view nameOrPath, const Path& folder) {
    return locate(builtInDesigns(), nameOrPath, folder, "design").and_then([](const Path& path) {
        return readTextFile(path).and_then([&](std::string source) {
            const bool isBuiltIn = pathText(path).starts_with(":/");
            return compileDesign(std::move(source), pathText(isBuiltIn ? path.filename() : path));
        });
    });
}

Expected<std::shared_ptr<const Design>> loadDesignOf(const Scenario& scenario, const Path& origin) {
    if (scenario.designSource) {
        return compileDesign(*scenario.designSource, scenario.design);
    }
    auto design = loadDesign(scenario.design, origin.parent_path());
    if (!design && design.error().line == 0) {
        return fail(design.error().describe(), pathText(origin), designLine(origin));
    }
    return design;
}

Expected<LoadedScenario> loadScenario(std::string_view nameOrPath) {
    return locate(builtInScenarios(), nameOrPath, {}, "scenario").and_then([](const Path& path) {
        return readTextFile(path)
            .and_then([&](const std::string& text) { return parseScenario(text, path); })
            .map([&](Scenario scenario) { return LoadedScenario{std::move(scenario), path}; });
    });
}

} // namespace idemlab
