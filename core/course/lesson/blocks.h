#pragma once

#include "core/values/names.h"

#include <map>

namespace idemlab::course {

enum class Pick { One, Any, Ordered };

struct Slot {
    std::string name;
    std::string title;
    Pick pick = Pick::Ordered;
};

/// A ready-made piece of a design.
struct Block {
    std::string name;
    std::string slot;
    std::string title;
    std::map<std::string, std::string> code; // by the place in the frame that it goes to
};

/// Names of blocks, in the order that the student gave them.
using BlockChoice = std::vector<std::string>;

/// A choice of blocks in words. Each line is a slot's title or a step's number, and a block's title.
struct Outline {
    std::string summary;
    std::vector<std::pair<std::string, std::string>> settings;
    std::vector<std::pair<std::string, std::string>> steps;
};

struct BlockSet {
    std::string frame;
    std::string summary; // what the frame does by itself, in words
    std::vector<Slot> slots;
    std::vector<Block> blocks;

    [[nodiscard]] const Block* find(std::string_view name) const;
    [[nodiscard]] const Slot& slotOf(const Block& block) const;
    /// The PHP that these blocks write. Names that the set does not have are skipped.
    [[nodiscard]] std::string assemble(const BlockChoice& choice) const;
    [[nodiscard]] Outline outline(const BlockChoice& choice) const;
    /// The choice with the block added at the end, in place of any that it excludes.
    [[nodiscard]] BlockChoice with(BlockChoice choice, const Block& block) const;
};

/// The name in a line of a frame that holds only {{name}}.
[[nodiscard]] std::optional<std::string> placeIn(std::string_view line);

} // namespace idemlab::course

template <>
struct idemlab::Names<idemlab::course::Pick> {
    static constexpr std::string_view noun = "way to pick";
    static constexpr std::array<std::string_view, 3> all{"one", "any", "ordered"};
};
