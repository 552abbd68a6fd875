#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace idemlab {

/// The values that something takes in the course of a run.
template <typename T>
class History {
public:
    /// The value from the moment when this many steps have been played. Moments come in order.
    void set(std::size_t steps, T value) { changes_.emplace_back(steps, std::move(value)); }

    [[nodiscard]] T latest() const { return changes_.empty() ? T() : changes_.back().second; }

    /// Nothing before its first change.
    [[nodiscard]] std::optional<T> after(std::size_t steps) const {
        const auto next = std::ranges::upper_bound(changes_, steps, {}, &Change::first);
        return next == changes_.begin() ? std::nullopt : std::optional(std::prev(next)->second);
    }

private:
    using Change = std::pair<std::size_t, T>;
    std::vector<Change> changes_;
};

/// Clients, attempts or rows, in the order in which they appear, each with its history.
template <typename Name, typename Moment, typename Lookup = std::unordered_map<Name, std::size_t>>
class Roster {
public:
    [[nodiscard]] bool has(const Name& name) const { return positions_.contains(name); }

    /// Gives its position.
    template <typename Change>
    std::size_t change(const Name& name, std::size_t steps, Change change) {
        const auto [entry, isNew] = positions_.try_emplace(name, members_.size());
        if (isNew) {
            members_.push_back({name, steps});
        }
        History<Moment>& history = members_[entry->second].history;
        Moment moment = history.latest();
        change(moment);
        history.set(steps, moment);
        changed_.emplace_back(steps, entry->second);
        return entry->second;
    }

    [[nodiscard]] std::size_t countAfter(std::size_t steps) const {
        return std::ranges::upper_bound(members_, steps, {}, &Member::since) - members_.begin();
    }

    /// Calls `show` once for each member that has changed between the last call's moment and this one.
    template <typename Show>
    void moveTo(std::size_t steps, Show show) {
        const std::size_t due =
            std::ranges::upper_bound(changed_, steps, {}, &Changed::first) - changed_.begin();
        ++moves_;
        for (std::size_t each = std::min(shown_, due); each < std::max(shown_, due); ++each) {
            const std::size_t position = changed_[each].second;
            if (Member& member = members_[position]; std::exchange(member.shownInMove, moves_) != moves_) {
                show(position, member.name, member.history.after(steps));
            }
        }
        shown_ = due;
    }

private:
    struct Member {
        Name name;
        std::size_t since = 0;
        History<Moment> history;
        std::size_t shownInMove = 0;
    };
    using Changed = std::pair<std::size_t, std::size_t>; // after how many steps, and who

    Lookup positions_;
    std::vector<Member> members_;
    std::vector<Changed> changed_;
    std::size_t shown_ = 0;
    std::size_t moves_ = 0;
};

} // namespace idemlab
