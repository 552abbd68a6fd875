#pragma once

#include "core/values/names.h"

#include <bitset>

namespace idemlab {

enum class Property { Once, OwnReply, SameReply, Truthful, Progress, CleanLogs, LatestWins };

template <>
struct Names<Property> {
    static constexpr std::string_view noun = "property";
    static constexpr std::array<std::string_view, 7> all{"once",     "own-reply",  "same-reply", "truthful",
                                                         "progress", "clean-logs", "latest-wins"};
};

class PropertySet {
public:
    PropertySet() = default;
    PropertySet(std::initializer_list<Property> properties);
    [[nodiscard]] static PropertySet all();

    void add(Property property) { bits_.set(static_cast<std::size_t>(property)); }
    [[nodiscard]] bool contains(Property property) const {
        return bits_.test(static_cast<std::size_t>(property));
    }
    [[nodiscard]] bool empty() const { return bits_.none(); }
    [[nodiscard]] std::vector<Property> list() const;
    [[nodiscard]] std::vector<std::string> names() const;

    [[nodiscard]] PropertySet operator&(PropertySet other) const;
    [[nodiscard]] PropertySet operator|(PropertySet other) const;
    bool operator==(const PropertySet&) const = default;

private:
    std::bitset<Names<Property>::all.size()> bits_;
};

/// A short label, such as "One effect".
[[nodiscard]] std::string titleOf(Property property);
/// When it holds, in one sentence.
[[nodiscard]] std::string meaningOf(Property property);

} // namespace idemlab
