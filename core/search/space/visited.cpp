#include "core/search/space/visited.h"

#include <algorithm>
#include <utility>

namespace idemlab {

std::optional<NodeId> Visited::add(std::string_view state, Node node) {
    sought_ = state;
    const auto found = index_.find(sought);
    const NodeId first = found == index_.end() ? Node::none : *found;
    for (NodeId id = first; id != Node::none; id = nodes_[id].sameState) {
        Node& other = nodes_[id];
        if (other.budget.covers(node.budget) && other.cost <= node.cost) {
            return std::nullopt;
        }
        other.covered = other.covered || (node.budget.covers(other.budget) && node.cost <= other.cost);
    }

    constexpr std::size_t indexAndQueueBytes = 24;
    allowance_.addState();
    allowance_.addBytes(sizeof(Node) + indexAndQueueBytes + (first == Node::none ? state.size() : 0));
    const auto id = static_cast<NodeId>(nodes_.size());
    node.keySize = static_cast<std::uint32_t>(state.size());
    if (first == Node::none) {
        char* const key = static_cast<char*>(keys_.allocate(state.size(), 1));
        std::ranges::copy(state, key);
        node.key = key;
        nodes_.push_back(node);
        index_.insert(id);
    } else {
        node.key = nodes_[first].key;
        node.sameState = std::exchange(nodes_[first].sameState, id);
        nodes_.push_back(node);
    }
    return id;
}

} // namespace idemlab
