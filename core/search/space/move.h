#pragma once

#include "core/search/space/parts.h"

#include <span>

namespace idemlab {

/// One action of the simulator, on the slot that moves.
struct MoveStep {
    enum class Kind : std::uint8_t { Send, Advance, Drop, Crash, Jump };
    Kind kind = Kind::Advance;
    Message message = Message::Request; // what a Drop loses
};

/// One step that others can observe, with the steps after it that they cannot.
struct Move {
    NamedPart commons;
    std::vector<NamedPart> slots; // what takes the moving slot's place
    Budget spent;
    std::uint32_t cost = 0; // orders the search
    bool breaks = false;
    bool widens = false; // nothing happens, but the slot becomes a larger bundle
    std::vector<MoveStep> steps;
};

/// Who moves, seen apart from all other slots. With the commons, it decides every move.
struct Mover {
    static constexpr PartId clock = 0xFFFFFFFF;
    /// A pooled group sends: this value less the group's number.
    static constexpr PartId firstPool = clock - 1;

    PartId commons = 0;
    PartId slot = clock;
    std::array<Name, mostNamesInSlot> names{}; // each a name of the commons, or from firstSlotName

    /// Of the slot's names, those below `shared` are the commons' own.
    [[nodiscard]] static Mover of(PartId commons, PartId slot, std::span<const Name> names,
                                  std::size_t shared) {
        Mover mover{commons, slot};
        for (std::size_t i = 0; i < names.size(); ++i) {
            mover.names[i] = names[i] < shared ? names[i] : static_cast<Name>(firstSlotName + i);
        }
        return mover;
    }

    bool operator==(const Mover&) const = default;
};

/// What a name in a move stands for, given the names that its Mover was made of.
[[nodiscard]] inline Name outsideMove(Name name, std::span<const Name> names) {
    return name >= firstSlotName && name < firstFreshName ? names[name - firstSlotName] : name;
}

} // namespace idemlab
