#pragma once

#include "core/search/space/allowance.h"
#include "core/search/space/model.h"
#include "core/sim/world.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <deque>

namespace idemlab {

using PartId = std::uint32_t;

/// A token or a session. Each interned part numbers its own from 0, in the order that it walks them.
using Name = std::uint8_t;

inline constexpr std::size_t mostNamesInSlot = 12;
inline constexpr Name mostNamesInState = 128;
/// In a move, a name that only the moving slot has is its place in that slot, counted from here.
inline constexpr Name firstSlotName = mostNamesInState;
inline constexpr Name firstFreshName = firstSlotName + mostNamesInSlot;

/// What all attempts share, and what the search itself must remember beside it.
struct CommonsPart {
    Commons commons;
    int jumpsLeft = 0;
    std::uint32_t nextToken = 0;      // unless tokens are renamed
    std::uint32_t answeredGroups = 0; // when pooled: a bit for each group that has had a final answer
    std::size_t nameCount = 0;
};

/// A client with the attempt that it awaits, if any; or an attempt that nobody awaits.
struct SlotPart {
    std::size_t client = 0; // the first of its group
    std::optional<ClientState> state;
    std::optional<Attempt> attempt;
};

/// An interned part, and what its names stand for.
struct NamedPart {
    PartId id = 0;
    std::vector<Name> names;
    auto operator<=>(const NamedPart&) const = default;
};

template <typename Item>
std::size_t positionOrAdd(std::vector<Item>& items, const Item& item) {
    const auto position = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
    if (position == items.size()) {
        items.push_back(item);
    }
    return position;
}

/// Gives the names that a step has made numbers from firstFreshName, the same in each part.
class FreshNames {
public:
    [[nodiscard]] Name nameOf(NameKind kind, std::uint32_t number);

private:
    std::vector<std::pair<NameKind, std::uint32_t>> seen_;
};

/// Keeps one copy of each part, up to the renaming of its tokens and sessions.
class Parts {
public:
    Parts(const Model& model, Allowance& allowance) : model_(model), allowance_(allowance) {}

    [[nodiscard]] NamedPart intern(CommonsPart part, FreshNames& fresh);
    [[nodiscard]] NamedPart intern(SlotPart part, FreshNames& fresh);
    /// For a slot that its caller interns.
    [[nodiscard]] PartId add(SlotPart part, std::size_t nameCount);

    [[nodiscard]] const CommonsPart& commons(PartId id) const { return commons_[id]; }
    [[nodiscard]] const SlotPart& slot(PartId id) const { return slots_[id]; }
    [[nodiscard]] std::size_t slotNameCount(PartId id) const { return slotNameCounts_[id]; }

    /// A world with these commons, no attempts, and clients that have not started.
    [[nodiscard]] World worldOf(PartId commons, BlurredTime* blur) const;
    /// The slot's attempt, with each of its own names replaced by the one given.
    [[nodiscard]] Attempt attemptOf(PartId slot, const Name* names) const;

private:
    [[nodiscard]] StateWalker numberingWalker(NamedPart& named, FreshNames& fresh) const;

    const Model& model_;
    Allowance& allowance_;
    std::deque<CommonsPart> commons_;
    std::deque<SlotPart> slots_;
    std::vector<std::uint8_t> slotNameCounts_;
    boost::unordered_flat_map<std::string, PartId> commonsIds_;
    boost::unordered_flat_map<std::string, PartId> slotIds_;
};

} // namespace idemlab
