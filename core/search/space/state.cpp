#include "core/search/space/state.h"

#include <algorithm>
#include <cstring>

namespace idemlab {
namespace {

constexpr Name unnamed = 0xFF;
using NameMap = std::array<Name, 256>;

/// Sorts by what does not depend on the old names: the part, its ties to the commons, and how many slots
/// share each of its other names. Slots that still tie may fall in either order, which costs a few states.
void sortSlots(std::vector<Slot>& slots, const NameMap& inCommons, const Parts& parts) {
    NameMap uses{};
    for (const Slot& slot : slots) {
        for (std::size_t i = 0; i < parts.slotNameCount(slot.part); ++i) {
            ++uses[slot.names[i]];
        }
    }
    const auto rank = [&](Name name) {
        return inCommons[name] != unnamed ? inCommons[name] : unnamed + uses[name];
    };
    const auto before = [&](const Slot& left, const Slot& right) {
        if (left.part != right.part) {
            return left.part < right.part;
        }
        const std::size_t count = parts.slotNameCount(left.part);
        return std::ranges::lexicographical_compare(left.names.begin(), left.names.begin() + count,
                                                    right.names.begin(), right.names.begin() + count, {},
                                                    rank, rank);
    };
    // All but one or two are in order already.
    for (std::size_t end = 1; end < slots.size(); ++end) {
        for (std::size_t i = end; i > 0 && before(slots[i], slots[i - 1]); --i) {
            std::swap(slots[i], slots[i - 1]);
        }
    }
}

} // namespace

Mover State::moverOf(std::size_t slot, const Parts& parts) const {
    const Slot& own = slots[slot];
    return Mover::of(commons, own.part, {own.names.data(), parts.slotNameCount(own.part)},
                     parts.commons(commons).nameCount);
}

void State::follow(const State& from, std::size_t moved, const Move& move, const Parts& parts) {
    commons = move.commons.id;
    slots = from.slots;
    Slot old;
    if (moved < slots.size()) {
        old = slots[moved];
        slots.erase(slots.begin() + static_cast<std::ptrdiff_t>(moved));
    }
    const auto inState = [&](Name name) { return outsideMove(name, old.names); };
    for (const NamedPart& part : move.slots) {
        Slot& slot = slots.emplace_back(Slot{.part = part.id, .tag = old.tag});
        std::ranges::transform(part.names, slot.names.begin(), inState);
    }
    if (move.steps.front().kind == MoveStep::Kind::Send && !move.slots.empty()) {
        ++slots.back().tag.number;
    }

    NameMap renamed;
    renamed.fill(unnamed);
    Name next = 0;
    for (const Name name : move.commons.names) {
        renamed[inState(name)] = next++;
    }
    sortSlots(slots, renamed, parts);
    for (Slot& slot : slots) {
        for (std::size_t i = 0; i < parts.slotNameCount(slot.part); ++i) {
            Name& name = renamed[slot.names[i]];
            name = name == unnamed ? next++ : name;
            slot.names[i] = name;
        }
    }
    if (next > mostNamesInState) {
        throw ModelUnfit{.becauseOfTokens = true};
    }
}

void State::pack(std::string& bytes, const Parts& parts) const {
    bytes.resize((slots.size() + 1) * (sizeof(PartId) + mostNamesInSlot));
    char* end = bytes.data();
    std::memcpy(end, &commons, sizeof commons);
    end += sizeof commons;
    for (const Slot& slot : slots) {
        std::memcpy(end, &slot.part, sizeof slot.part);
        std::memcpy(end + sizeof slot.part, slot.names.data(), slot.names.size());
        end += sizeof slot.part + parts.slotNameCount(slot.part);
    }
    bytes.resize(end - bytes.data());
}

void State::unpack(std::string_view bytes, const Parts& parts) {
    const auto read = [&](void* into, std::size_t size) {
        std::memcpy(into, bytes.data(), size);
        bytes.remove_prefix(size);
    };
    read(&commons, sizeof commons);
    slots.clear();
    while (!bytes.empty()) {
        Slot& slot = slots.emplace_back();
        read(&slot.part, sizeof slot.part);
        read(slot.names.data(), parts.slotNameCount(slot.part));
    }
}

} // namespace idemlab
