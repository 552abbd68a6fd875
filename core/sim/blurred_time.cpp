#include "core/sim/blurred_time.h"

#include <algorithm>

namespace idemlab {
namespace {

/// The mark moves a time to a range that no design has reason to spell out.
constexpr std::int64_t exactMark = 0x0A5A'5A00'0000'0000;
constexpr std::int64_t markedRange = std::int64_t{1} << 40;

bool isMarked(std::int64_t time) {
    return time >= exactMark - markedRange && time < exactMark + markedRange;
}

} // namespace

std::int64_t BlurredTime::sleep(std::int64_t seconds) {
    longestSleep_ = std::max(longestSleep_, inPlayOut_ ? 0 : seconds);
    return inPlayOut_ ? seconds : 0;
}

std::int64_t BlurredTime::reading(std::int64_t clock) const {
    return clock + (inPlayOut_ ? exactMark : 0);
}

std::int64_t BlurredTime::unmarked(std::int64_t time) {
    return time - (isMarked(time) ? exactMark : 0);
}

bool BlurredTime::mayCross(std::int64_t left, std::int64_t right) const {
    const auto [low, high] = std::minmax(left, right);
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) <=
           static_cast<std::uint64_t>(margin_);
}

int BlurredTime::order(std::int64_t left, std::int64_t right) {
    // Each triples the work, and a loop that watches the clock would ask without end.
    constexpr std::size_t mostOrders = 6;
    const bool isExact = isMarked(left) && isMarked(right);
    left = unmarked(left);
    right = unmarked(right);
    if (isExact || !mayCross(left, right)) {
        return left == right ? 0 : (left < right ? -1 : 1);
    }
    if (used_ == mostOrders) {
        spoil();
        return 0;
    }
    if (used_ == orders_.size()) {
        orders_.push_back(-1);
    }
    return orders_[used_++];
}

bool BlurredTime::nextOrder() {
    used_ = 0;
    while (!orders_.empty() && ++orders_.back() > 1) {
        orders_.pop_back();
    }
    return !orders_.empty();
}

} // namespace idemlab
