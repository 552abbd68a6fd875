#include "core/course/lesson/blocks.h"

#include "core/course/lesson/reading.h"

#include <fmt/format.h>

namespace idemlab::course {
namespace {

std::string indented(std::string_view code, std::string_view indent) {
    std::string text;
    for (const std::string_view line : splitLines(code)) {
        text += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
    }
    return text;
}

std::string fillPlace(const BlockSet& set, const BlockChoice& choice, const std::string& place,
                      std::string_view indent) {
    const auto slot = std::ranges::find(set.slots, place, &Slot::name);
    const bool ordered = slot != set.slots.end() && slot->pick == Pick::Ordered;
    std::vector<const Block*> writers;
    for (const std::string& name : choice) {
        if (const Block* const block = set.find(name); block != nullptr && block->code.contains(place)) {
            writers.push_back(block);
        }
    }
    if (!ordered) {
        std::ranges::sort(writers);
    }
    std::string text;
    std::set<std::string> written;
    for (const Block* const block : writers) {
        const std::string& code = block->code.at(place);
        if (!code.empty() && (written.insert(code).second || (ordered && block->slot == place))) {
            // Steps and whole functions read better with a blank line between them.
            text += ((ordered || indent.empty()) && !text.empty() ? "\n" : "") + indented(code, indent);
        }
    }
    return text;
}

} // namespace

const Block* BlockSet::find(std::string_view name) const {
    const auto found = std::ranges::find(blocks, name, &Block::name);
    return found == blocks.end() ? nullptr : &*found;
}

const Slot& BlockSet::slotOf(const Block& block) const {
    return *std::ranges::find(slots, block.slot, &Slot::name);
}

std::string BlockSet::assemble(const BlockChoice& choice) const {
    std::string php;
    for (const std::string_view line : splitLines(frame)) {
        const auto place = placeIn(line);
        const std::string text = place ? fillPlace(*this, choice, *place, line.substr(0, line.find('{')))
                                       : fmt::format("{}\n", line);
        // An empty place must not leave two blank lines behind.
        php += text == "\n" && php.ends_with("\n\n") ? "" : text;
    }
    return php;
}

Outline BlockSet::outline(const BlockChoice& choice) const {
    Outline outline{.summary = summary};
    for (const Slot& slot : slots) {
        for (const std::string& name : choice) {
            const Block* const block = find(name);
            if (block != nullptr && block->slot == slot.name && slot.pick == Pick::Ordered) {
                outline.steps.emplace_back(std::to_string(outline.steps.size() + 1), block->title);
            } else if (block != nullptr && block->slot == slot.name) {
                outline.settings.emplace_back(slot.title, block->title);
            }
        }
    }
    return outline;
}

BlockChoice BlockSet::with(BlockChoice choice, const Block& block) const {
    std::erase_if(choice, [&](const std::string& name) {
        const Block* const other = find(name);
        return other == &block ||
               (other != nullptr && other->slot == block.slot && slotOf(block).pick == Pick::One);
    });
    choice.push_back(block.name);
    return choice;
}

std::optional<std::string> placeIn(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with("{{") || !line.ends_with("}}")) {
        return std::nullopt;
    }
    return lowerCase(trimmed(line.substr(2, line.size() - 4)));
}

} // namespace idemlab::course
