#include "core/course/lesson/block_reader.h"

#include "core/course/lesson/reading.h"

namespace idemlab::course {
namespace {

constexpr int deepestExtension = 8;

std::string readCode(const TomlNode& node) {
    std::string code = node.text();
    code.erase(code.find_last_not_of(" \t\n") + 1);
    return code;
}

Block readBlock(const TomlNode& table, const BlockSet& set, const std::vector<std::string>& places) {
    const TomlFields fields(table, {"name", "slot", "title", "code", "also"});
    Block block{.name = readNewName(fields.require("name"), namesOf(set.blocks)),
                .slot = readKnownName(fields.require("slot"), namesOf(set.slots), "slot"),
                .title = fields.require("title").word()};
    block.code[block.slot] = readCode(fields.require("code"));
    if (const TomlNode* const also = fields.find("also")) {
        for (const TomlNode& piece : also->members()) {
            block.code.emplace(knownName(piece, piece.name, places, "place in the frame"), readCode(piece));
        }
    }
    return block;
}

void addBlocks(const TomlFields& fields, BlockSet& set) {
    if (set.frame.empty() || fields.find("frame") != nullptr) {
        set.frame = fields.require("frame").text();
    }
    if (const TomlNode* const summary = fields.find("summary")) {
        set.summary = summary->word();
    }
    std::vector<std::string> places;
    for (const std::string_view line : splitLines(set.frame)) {
        if (const auto place = placeIn(line)) {
            places.push_back(*place);
        }
    }
    if (set.slots.empty() || fields.find("slots") != nullptr) {
        for (const TomlNode& item : readAtMost(fields.require("slots"), maxBlocks)) {
            const TomlFields slot(item, {"name", "title", "pick"});
            readKnownName(slot.require("name"), places, "place in the frame");
            set.slots.push_back({readNewName(slot.require("name"), namesOf(set.slots)),
                                 slot.require("title").word(), slot.require("pick").choice<Pick>()});
        }
    }
    for (const TomlNode& item : readAtMost(fields.require("blocks"), maxBlocks)) {
        set.blocks.push_back(readBlock(item, set, places));
    }
}

BlockSet readExtendedSet(const TomlNode& mention, const Path& beside, LessonFiles& files, int depth) {
    if (depth > deepestExtension) {
        mention.reject("these block sets extend each other in a circle, or more than 8 deep");
    }
    const Path path = LessonFiles::locate(mention, beside, "blocks", ".toml");
    BlockSet set;
    const auto read = [&](const TomlNode& root) {
        const TomlFields fields(root, {"format", "extends", "summary", "frame", "slots", "blocks"});
        if (const TomlNode* const base = fields.find("extends")) {
            set = readExtendedSet(*base, path.parent_path(), files, depth + 1);
        }
        addBlocks(fields, set);
    };
    raiseIfFailed(readToml(files.text(path, mention), pathText(path), blockSetFormat, read), mention);
    return set;
}

} // namespace

BlockSet readBlockSet(const TomlNode& mention, LessonFiles& files) {
    return readExtendedSet(mention, files.folder, files, 0);
}

} // namespace idemlab::course
