#include "core/sim/blurred_time.h"

#include "core/design/semantics/context.h"

#include <algorithm>

namespace idemlab {
namespace {

// A mark moves a number to a range that no design has reason to spell out. That of a difference lies beyond
// the times that the interpreter will shift.
constexpr std::int64_t exactMark = 0x0A5A'5A00'0000'0000;
constexpr std::int64_t differenceMark = 0x2A5A'5A00'0000'0000;
constexpr std::int64_t markedRange = std::int64_t{1} << 40;

bool has(std::int64_t mark, std::int64_t number) {
    return number > mark - markedRange && number < mark + markedRange;
}

std::int64_t unmarked(std::int64_t number) {
    return number - (has(exactMark, number) ? exactMark : 0) -
           (has(differenceMark, number) ? differenceMark : 0);
}

} // namespace

std::int64_t BlurredTime::sleep(std::int64_t seconds) {
    longestSleep_ = std::max(longestSleep_, inPlayOut_ ? 0 : seconds);
    return inPlayOut_ ? seconds : 0;
}

std::int64_t BlurredTime::reading(std::int64_t clock) const {
    return clock + (inPlayOut_ ? exactMark : 0);
}

std::int64_t BlurredTime::stored(std::int64_t time) {
    spoiled_ = spoiled_ || has(differenceMark, time);
    return unmarked(time);
}

std::int64_t BlurredTime::since(std::int64_t end, std::int64_t start) {
    const std::int64_t difference = stored(end) - stored(start);
    if (has(exactMark, end) && has(exactMark, start)) {
        return difference;
    }
    spoiled_ = spoiled_ || !has(0, difference);
    // A marked difference counts as true, so it must not be one that could be zero.
    return spoiled_ || order(end, start) == 0 ? 0 : differenceMark + difference;
}

bool BlurredTime::mayCross(std::int64_t left, std::int64_t right) const {
    const auto [low, high] = std::minmax(left, right);
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) <=
           static_cast<std::uint64_t>(margin_);
}

int BlurredTime::order(std::int64_t left, std::int64_t right) {
    // Each triples the work, and a loop that watches the clock would ask without end.
    constexpr std::size_t mostOrders = 8;
    const bool isExact = has(exactMark, left) && has(exactMark, right);
    // The margin allows for the blur of one difference, or of two times, and no more.
    spoiled_ = spoiled_ || ((has(differenceMark, left) || has(differenceMark, right)) &&
                            php::mayBeTime(left) && php::mayBeTime(right));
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
