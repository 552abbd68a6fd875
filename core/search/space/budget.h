#pragma once

#include <cstddef>
#include <cstdint>

namespace idemlab {

/// Eight counters of seven bits, so that comparing all of them is one subtraction.
class Budget {
public:
    static constexpr int largestCount = 127;
    static constexpr std::size_t mostGroups = 6;

    Budget() = default;
    [[nodiscard]] static Budget drops(int count) { return {0, count}; }
    [[nodiscard]] static Budget crashes(int count) { return {1, count}; }
    [[nodiscard]] static Budget sends(std::size_t group, int count) { return {2 + group, count}; }

    /// Whether no counter is below the other's.
    [[nodiscard]] bool covers(Budget other) const {
        return (((bits_ | guards) - other.bits_) & guards) == guards;
    }

    bool operator==(const Budget&) const = default;

    [[nodiscard]] Budget operator+(Budget other) const {
        other.bits_ += bits_;
        return other;
    }

    [[nodiscard]] Budget operator-(Budget other) const {
        other.bits_ = bits_ - other.bits_;
        return other;
    }

private:
    static constexpr std::uint64_t guards = 0x8080808080808080;

    Budget(std::size_t counter, int count) : bits_(static_cast<std::uint64_t>(count) << (8 * counter)) {}

    std::uint64_t bits_ = 0;
};

} // namespace idemlab
