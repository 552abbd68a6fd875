#pragma once

#include "core/search/space/move.h"

namespace idemlab {

/// Each mover's moves, which stay where they are for as long as the memo lives.
class MoveMemo {
public:
    [[nodiscard]] const std::vector<Move>* find(const Mover& mover) const {
        const auto found = known_.find(mover);
        return found != known_.end() ? found->second : nullptr;
    }

    const std::vector<Move>& add(const Mover& mover, std::vector<Move> moves, Allowance& allowance) {
        allowance.addBytes((2 * (sizeof(Mover) + sizeof(std::vector<Move>))) +
                           (moves.size() * (sizeof(Move) + 160)));
        return *known_.emplace(mover, &moves_.emplace_back(std::move(moves))).first->second;
    }

private:
    struct Hash {
        using is_avalanching = void;
        std::size_t operator()(const Mover& mover) const {
            static_assert(std::has_unique_object_representations_v<Mover>);
            return std::hash<std::string_view>()({reinterpret_cast<const char*>(&mover), sizeof mover});
        }
    };

    boost::unordered_flat_map<Mover, const std::vector<Move>*, Hash> known_;
    std::deque<std::vector<Move>> moves_;
};

} // namespace idemlab
