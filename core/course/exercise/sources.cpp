#include "core/course/exercise/sources.h"

#include "core/sim/library.h"
#include "core/sim/scenario_tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

/// An error inside the other file keeps its place there.
template <typename T>
T orRejectAt(const TomlNode& node, Expected<T> result) {
    if (!result && result.error().line > 0) {
        throw Error(result.error());
    }
    if (!result) {
        node.reject(result.error().describe());
    }
    return std::move(*result);
}

LoadedScenario loadNamed(const TomlNode& node, const Path& folder) {
    if (node.kind == TomlNode::Kind::Table) {
        return {readScenario(node), folder / "inline"};
    }
    const Path given = pathFromText(node.word());
    return orRejectAt(node, loadScenario(given.has_extension() ? pathText((folder / given).lexically_normal())
                                                               : node.word()));
}

std::size_t requireText(const std::string& source, const TomlNode& wanted) {
    const std::size_t at = wanted.text().empty() ? std::string::npos : source.find(wanted.text());
    if (at == std::string::npos) {
        wanted.reject(fmt::format("the design does not hold the text '{}'", shortened(wanted.text(), 60)));
    }
    return at;
}

void replaceEach(std::string& source, const TomlNode& pair) {
    if (pair.items().size() != 2) {
        pair.reject(R"(a replacement is a pair: ["old text", "new text"])");
    }
    const std::string& old = pair.items()[0].text();
    const std::string& fresh = pair.items()[1].text();
    for (std::size_t at = requireText(source, pair.items()[0]); at != std::string::npos;
         at = source.find(old, at + fresh.size())) {
        source.replace(at, old.size(), fresh);
    }
}

void omitLines(std::string& source, const TomlNode& holding) {
    for (std::size_t at = requireText(source, holding); at != std::string::npos;
         at = source.find(holding.text())) {
        const std::size_t start = at == 0 ? 0 : source.rfind('\n', at - 1) + 1;
        source.erase(start, std::min(source.find('\n', at), source.size()) + 1 - start);
    }
}

} // namespace

Scenario readStaging(const TomlNode& node, const Path& folder) {
    return withoutDesign(loadNamed(node, folder).scenario);
}

Scenario readRun(const TomlNode& node, const Path& folder) {
    const LoadedScenario loaded = loadNamed(node, folder);
    return withDesign(loaded.scenario, *orRejectAt(node, loadDesignOf(loaded.scenario, loaded.origin)));
}

std::shared_ptr<const Design> readDesign(const TomlNode& node, const Path& folder, const Design* base) {
    if (node.kind != TomlNode::Kind::Table) {
        return orRejectAt(node, loadDesign(node.word(), folder));
    }
    const TomlFields fields(node, {"from", "replace", "omit"});
    std::string source = base != nullptr && fields.find("from") == nullptr
                             ? base->source
                             : readDesign(fields.require("from"), folder)->source;
    if (const TomlNode* const pairs = fields.find("replace")) {
        std::ranges::for_each(pairs->items(), [&](const TomlNode& pair) { replaceEach(source, pair); });
    }
    if (const TomlNode* const texts = fields.find("omit")) {
        std::ranges::for_each(texts->items(), [&](const TomlNode& text) { omitLines(source, text); });
    }
    auto design = compileDesign(std::move(source), "edited.php");
    if (!design) {
        node.reject("the edited design does not compile: " + design.error().describe());
    }
    return *design;
}

std::shared_ptr<const Design> renamed(Design design, std::string file) {
    design.file = std::move(file);
    return std::make_shared<const Design>(std::move(design));
}

Scenario withDesign(Scenario scenario, const Design& design) {
    scenario.design = pathText(pathFromText(design.file).filename());
    scenario.designSource = design.source;
    return scenario;
}

Scenario withoutDesign(Scenario scenario) {
    scenario.design = Scenario().design;
    scenario.designSource.reset();
    return scenario;
}

} // namespace idemlab::exercise
