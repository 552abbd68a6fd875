#pragma once

#include "core/values/state_walker.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace idemlab::db {

/// Where each session stands in a list. One that is not in it stands last.
class Places {
public:
    template <typename Item>
    Places(const std::vector<Item>& items, SessionId Item::* session) {
        places_.reserve(items.size());
        for (const Item& item : items) {
            places_.emplace(item.*session, places_.size());
        }
    }

    [[nodiscard]] std::size_t of(SessionId session) const {
        const auto found = places_.find(session);
        return found == places_.end() ? places_.size() : found->second;
    }

private:
    boost::unordered_flat_map<SessionId, std::size_t> places_;
};

} // namespace idemlab::db
