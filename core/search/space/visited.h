#pragma once

#include "core/search/space/allowance.h"
#include "core/search/space/budget.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <deque>
#include <memory_resource>
#include <optional>
#include <string_view>

namespace idemlab {

using NodeId = std::uint32_t;

/// A state, reached with some budget left, and the way there.
struct Node {
    static constexpr NodeId none = 0xFFFFFFFF;

    const char* key = nullptr;
    Budget budget;
    std::uint32_t keySize = 0;
    std::uint32_t cost = 0;
    NodeId parent = none;
    NodeId sameState = none; // the next node with this key
    std::uint16_t mover = 0;
    std::uint16_t move = 0;
    bool covered = false;

    [[nodiscard]] std::string_view state() const { return {key, keySize}; }
};

/// Every state met so far, whole: no hash stands in for one.
class Visited {
public:
    explicit Visited(Allowance& allowance) : allowance_(allowance), index_(0, ByState{this}, ByState{this}) {}
    Visited(const Visited&) = delete;
    Visited& operator=(const Visited&) = delete;

    /// Adds the node, unless its state was reached as cheaply with no less budget. Marks those it covers.
    [[nodiscard]] std::optional<NodeId> add(std::string_view state, Node node);

    [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }

private:
    /// Stands for the state being looked up, which is in no node yet.
    static constexpr NodeId sought = Node::none;

    struct ByState {
        using is_avalanching = void;
        const Visited* visited;

        [[nodiscard]] std::string_view of(NodeId id) const {
            return id == sought ? visited->sought_ : visited->nodes_[id].state();
        }
        std::size_t operator()(NodeId id) const { return std::hash<std::string_view>()(of(id)); }
        bool operator()(NodeId left, NodeId right) const { return of(left) == of(right); }
    };

    Allowance& allowance_;
    std::pmr::monotonic_buffer_resource keys_;
    std::deque<Node> nodes_;
    std::string_view sought_;
    boost::unordered_flat_set<NodeId, ByState, ByState> index_; // the first node of each state
};

} // namespace idemlab
