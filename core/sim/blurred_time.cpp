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
constexpr std::int64_t farOff = 0x3000'0000'0000'0000; // beyond both, and safe to subtract

constexpr std::size_t mostQuestions = 500;
constexpr int mostOrders = 2000;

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

std::int64_t BlurredTime::gap(std::int64_t left, std::int64_t right) const {
    // A reading in the play-out lags as far as any time does, so its doubt lies all on one side.
    const auto middle = [&](std::int64_t time) {
        return std::clamp(unmarked(time), -farOff, farOff) + (has(exactMark, time) ? margin_ : 0);
    };
    return middle(left) - middle(right);
}

std::int64_t BlurredTime::since(std::int64_t end, std::int64_t start) {
    const std::int64_t difference = gap(end, start);
    if (has(exactMark, end) && has(exactMark, start)) {
        return difference;
    }
    spoiled_ = spoiled_ || has(differenceMark, end) || has(differenceMark, start) || !has(0, difference);
    // A marked difference counts as true, so it must not be one that could be zero.
    return spoiled_ || (mayCross(end, start) && guess()) ? 0 : differenceMark + difference;
}

bool BlurredTime::mayCross(std::int64_t left, std::int64_t right) const {
    return !(has(exactMark, left) && has(exactMark, right)) && std::abs(gap(left, right)) <= margin_;
}

bool BlurredTime::isEarlier(std::int64_t left, std::int64_t right) {
    // The margin allows for the blur of one difference, or of two times, and no more.
    const bool addsBlurs = (has(differenceMark, left) || has(differenceMark, right)) &&
                           php::mayBeTime(left) && php::mayBeTime(right);
    spoiled_ = spoiled_ || addsBlurs || std::min(left, right) >= farOff;
    return !spoiled_ && mayCross(left, right) ? guess() : gap(left, right) < 0;
}

bool BlurredTime::guess() {
    spoiled_ = spoiled_ || asked_ == mostQuestions;
    if (asked_ == answers_.size()) {
        answers_.push_back(false);
    }
    return answers_[asked_++];
}

bool BlurredTime::nextOrder() {
    asked_ = 0;
    while (!answers_.empty() && answers_.back()) {
        answers_.pop_back();
    }
    if (answers_.empty()) {
        return false;
    }
    answers_.back() = true;
    spoiled_ = spoiled_ || ++orders_ > mostOrders;
    return true;
}

} // namespace idemlab
