#pragma once

#include "core/search/space/move.h"

namespace idemlab {

/// Which real client, and which of its attempts, a slot stands for. It is no part of the state.
struct SlotTag {
    std::uint8_t client = 0;
    std::uint8_t number = 0;
};

struct Slot {
    PartId part = 0;
    std::array<Name, mostNamesInSlot> names{};
    SlotTag tag;
};

/// A world as a few numbers: its commons, and its slots in a canonical order. Names are those of the
/// commons first, and then the others in the order that the slots mention them.
struct State {
    PartId commons = 0;
    std::vector<Slot> slots;

    [[nodiscard]] Mover moverOf(std::size_t slot, const Parts& parts) const;
    /// Becomes `from` after a move of its slot `moved`; past the last slot, that is the clock or a pool.
    void follow(const State& from, std::size_t moved, const Move& move, const Parts& parts);

    void pack(std::string& bytes, const Parts& parts) const;
    void unpack(std::string_view bytes, const Parts& parts);
};

} // namespace idemlab
