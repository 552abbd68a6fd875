#pragma once

#include "core/search/space/move_table.h"

#include <map>

namespace idemlab {

/// A move is silent if it spends nothing and leaves the commons as they are, as a poll does. Nobody can tell
/// how many of those an attempt has made, so one slot, a bundle, stands for all the places that they lead
/// to. Waiting workers then no longer multiply each other's turns.
class Bundles {
public:
    Bundles(Parts& parts, MoveTable& table, Allowance& allowance)
        : parts_(parts), table_(table), allowance_(allowance) {}

    /// One move that widens the slot, if silent moves lead anywhere new. Otherwise its members' other moves.
    [[nodiscard]] const std::vector<Move>& movesOf(const Mover& mover);
    void forgetMoves();

private:
    using Members = std::vector<NamedPart>;

    [[nodiscard]] std::vector<Move> makeMoves(const Mover& mover);
    [[nodiscard]] Members membersOf(const Mover& mover) const;
    [[nodiscard]] NamedPart intern(Members members);

    Parts& parts_;
    MoveTable& table_;
    Allowance& allowance_;
    std::map<Members, PartId> ids_; // each member's names are places among the bundle's
    boost::unordered_flat_map<PartId, const Members*> members_;
    MoveMemo memo_;
};

} // namespace idemlab
