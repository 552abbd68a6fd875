#include "core/course/lesson/setup.h"

#include "core/course/lesson/block_reader.h"
#include "core/course/lesson/reading.h"
#include "core/sim/library.h"
#include "core/sim/scenario_tables.h"

namespace idemlab::course {
namespace {

constexpr std::array<std::string_view, 4> replacedFields{"database", "processes", "stage", "rows"};
constexpr std::array<std::string_view, 3> mergedFields{"clients", "intents", "provider"};

std::string plainName(const TomlNode& node) {
    return lowerCase(trimmed(node.name));
}

void removeMember(TomlNode& table, std::string_view name) {
    std::erase_if(table.children, [&](const TomlNode& member) { return plainName(member) == name; });
}

/// Tables merge down to `depth` levels; below that, such as in a body, the new value replaces the old.
void mergeMember(TomlNode& table, const TomlNode& change, int depth) {
    const std::string name = plainName(change);
    if (name == "key" || name == "keys") {
        removeMember(table, name == "key" ? "keys" : "key");
    }
    const auto old = std::ranges::find(table.children, name, plainName);
    if (old == table.children.end()) {
        table.children.insert(std::ranges::upper_bound(table.children, change.name, {}, &TomlNode::name),
                              change);
    } else if (depth == 0 || change.kind != TomlNode::Kind::Table) {
        *old = change;
    } else {
        for (const TomlNode& member : change.children) {
            mergeMember(*old, member, depth - 1);
        }
    }
}

/// A staging that a level inherits may not fit its cast. That error belongs at the level's own line.
void placeAt(TomlNode& node, const TomlNode& mention) {
    node.line = mention.line;
    node.column = mention.column;
    for (TomlNode& child : node.children) {
        placeAt(child, mention);
    }
}

} // namespace

Setup::Setup() : scenario_(blankScenario()) {
    raiseIfFailed(
        readToml(writeScenario(scenario_), {}, scenarioFormat, [&](const TomlNode& root) { tree_ = root; }),
        {});
}

std::vector<std::string> Setup::fieldsAnd(std::vector<std::string> others) {
    others.insert(others.end(), {"scenario", "design", "blocks", "use"});
    others.insert(others.end(), replacedFields.begin(), replacedFields.end());
    others.insert(others.end(), mergedFields.begin(), mergedFields.end());
    return others;
}

Setup Setup::changedBy(const TomlFields& fields, LessonFiles& files, OnNewScenario design) const {
    Setup setup = *this;
    if (const TomlNode* const scenario = fields.find("scenario")) {
        // Blocks in use outrank the design that a scenario happens to name.
        const bool fromBlocks = blockSet_ && blockSet_->assemble(blocks_) == scenario_.designSource;
        setup.openScenario(*scenario, files, fromBlocks ? OnNewScenario::KeepDesign : design);
    }
    if (const TomlNode* const set = fields.find("blocks")) {
        setup.blockSet_ = std::make_shared<BlockSet>(readBlockSet(*set, files));
        setup.blocks_.clear();
    }
    if (const TomlNode* const use = fields.find("use")) {
        setup.useBlocks(*use);
    }
    if (const TomlNode* const named = fields.find("design")) {
        setup.openDesign(*named, files.folder, files);
    }
    for (const std::string_view name : replacedFields) {
        if (const TomlNode* const change = fields.find(name)) {
            mergeMember(setup.tree_, *change, 0);
        }
    }
    for (const std::string_view name : mergedFields) {
        if (const TomlNode* const change = fields.find(name)) {
            mergeMember(setup.tree_, *change, 2);
        }
    }
    setup.reread();
    return setup;
}

void Setup::useBlocks(const TomlNode& list) {
    if (!blockSet_) {
        list.reject("'use' names blocks, so 'blocks' must name their set");
    }
    blocks_.clear();
    for (const TomlNode& item : list.items()) {
        const std::size_t before = blocks_.size();
        blocks_ = blockSet_->with(blocks_,
                                  *blockSet_->find(readKnownName(item, namesOf(blockSet_->blocks), "block")));
        if (blocks_.size() == before) {
            item.reject("this block is here twice, or its slot takes only one block");
        }
    }
    scenario_ = withBlocks(scenario_, *blockSet_, blocks_);
}

void Setup::openScenario(const TomlNode& mention, LessonFiles& files, OnNewScenario design) {
    const Path path = LessonFiles::locate(mention, files.folder, "scenarios", ".toml");
    const auto opened =
        readToml(files.text(path, mention), pathText(path), scenarioFormat, [&](const TomlNode& root) {
            const Scenario own = readScenario(root);
            tree_ = root;
            const auto named = std::ranges::find(root.children, "design", plainName);
            if (design == OnNewScenario::TakeItsDesign && own.designSource) {
                scenario_.design = own.design;
                scenario_.designSource = own.designSource;
            } else if (design == OnNewScenario::TakeItsDesign && named != root.children.end()) {
                openDesign(*named, path.parent_path(), files);
            }
        });
    raiseIfFailed(opened, mention);
    placeAt(tree_, mention);
    // A lesson's own tasks say what is expected.
    removeMember(tree_, "expect");
}

void Setup::openDesign(const TomlNode& mention, const Path& beside, LessonFiles& files) {
    const Path path = LessonFiles::locate(mention, beside, "designs", ".php");
    const bool builtIn = std::ranges::count(builtInDesigns(), path, &BuiltIn::path) > 0;
    scenario_.design = pathText(builtIn ? path.stem() : path.filename());
    scenario_.designSource = builtIn ? std::nullopt : std::optional(files.text(path, mention));
}

void Setup::reread() {
    Scenario scenario = readScenario(tree_);
    scenario.design = scenario_.design;
    scenario.designSource = scenario_.designSource;
    scenario_ = std::move(scenario);
}

Scenario withBlocks(Scenario scenario, const BlockSet& set, const BlockChoice& choice) {
    scenario.design = "my-design.php";
    scenario.designSource = set.assemble(choice);
    return scenario;
}

} // namespace idemlab::course
