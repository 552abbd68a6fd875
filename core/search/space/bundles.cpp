#include "core/search/space/bundles.h"

#include <algorithm>
#include <numeric>

namespace idemlab {
namespace {

/// Turns the names in a member's move back into those of its bundle.
void nameAsInBundle(NamedPart& part, const NamedPart& member) {
    for (Name& name : part.names) {
        name = outsideMove(name, member.names);
    }
}

bool isSilent(const Move& move, const NamedPart& commons) {
    return !move.breaks && move.spent == Budget() && move.commons == commons && move.slots.size() == 1 &&
           std::ranges::all_of(move.slots.front().names, [](Name name) { return name < firstFreshName; });
}

bool haveSameEnd(const Move& left, const Move& right) {
    return left.commons == right.commons && left.slots == right.slots && left.breaks == right.breaks &&
           left.spent == right.spent;
}

} // namespace

const std::vector<Move>& Bundles::movesOf(const Mover& mover) {
    const std::vector<Move>* const known = memo_.find(mover);
    return known != nullptr ? *known : memo_.add(mover, makeMoves(mover), allowance_);
}

void Bundles::forgetMoves() {
    memo_ = {};
}

std::vector<Move> Bundles::makeMoves(const Mover& mover) {
    NamedPart commons{mover.commons, std::vector<Name>(parts_.commons(mover.commons).nameCount)};
    std::iota(commons.names.begin(), commons.names.end(), 0);
    Members members = membersOf(mover);
    std::set<NamedPart> reached(members.begin(), members.end());
    const std::size_t before = members.size();
    std::vector<Move> others;
    for (std::size_t next = 0; next < members.size(); ++next) {
        const NamedPart member = members[next];
        for (Move move :
             table_.movesOf(Mover::of(mover.commons, member.id, member.names, commons.names.size()))) {
            nameAsInBundle(move.commons, member);
            std::ranges::for_each(move.slots, [&](NamedPart& slot) { nameAsInBundle(slot, member); });
            if (!isSilent(move, commons)) {
                if (std::ranges::none_of(others,
                                         [&](const Move& other) { return haveSameEnd(move, other); })) {
                    others.push_back(std::move(move));
                }
            } else if (reached.insert(move.slots.front()).second) {
                members.push_back(move.slots.front());
            }
        }
    }
    if (members.size() == before) {
        return others;
    }
    return {{.commons = commons,
             .slots = {intern({reached.begin(), reached.end()})},
             .widens = true,
             .steps = {{}}}};
}

Bundles::Members Bundles::membersOf(const Mover& mover) const {
    const auto bundle = members_.find(mover.slot);
    if (bundle == members_.end()) {
        return {{mover.slot, {mover.names.begin(), mover.names.begin() + parts_.slotNameCount(mover.slot)}}};
    }
    Members members = *bundle->second;
    for (NamedPart& member : members) {
        std::ranges::transform(member.names, member.names.begin(),
                               [&](Name place) { return mover.names[place]; });
    }
    return members;
}

NamedPart Bundles::intern(Members members) {
    NamedPart named;
    for (NamedPart& member : members) {
        for (Name& name : member.names) {
            name = static_cast<Name>(positionOrAdd(named.names, name));
        }
    }
    const auto [entry, isNew] = ids_.try_emplace(std::move(members));
    if (isNew) {
        allowance_.addBytes(sizeof(SlotPart) + (2 * sizeof(NamedPart) * entry->first.size()));
        entry->second = parts_.add(SlotPart{.attempt = Attempt()}, named.names.size());
        members_.emplace(entry->second, &entry->first);
    }
    named.id = entry->second;
    return named;
}

} // namespace idemlab
