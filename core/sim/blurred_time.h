#pragma once

#include <cstdint>
#include <vector>

namespace idemlab {

/// For the search: sleep() leaves the clock alone, and each time in the world stands for any that is up to
/// `margin` later. Times that lie closer than that may be in any order, so a caller takes the same steps
/// again for as long as nextOrder() gives true.
class BlurredTime {
public:
    BlurredTime(std::int64_t margin, bool inPlayOut) : margin_(margin), inPlayOut_(inPlayOut) {}

    /// Gives how far the clock moves.
    [[nodiscard]] std::int64_t sleep(std::int64_t seconds);
    /// What now() gives. In the play-out nobody else is running, so sleep() does move the clock, and a
    /// worker's own readings are exact among themselves. They carry a mark to say so.
    [[nodiscard]] std::int64_t reading(std::int64_t clock) const;
    [[nodiscard]] std::int64_t stored(std::int64_t time);
    /// Unless it is exact, the difference carries another mark, and is good only for comparing with a number.
    [[nodiscard]] std::int64_t since(std::int64_t end, std::int64_t start);

    [[nodiscard]] bool mayCross(std::int64_t left, std::int64_t right) const;
    [[nodiscard]] bool isEarlier(std::int64_t left, std::int64_t right);
    [[nodiscard]] bool nextOrder();

    /// Something depended on a time in another way, so the steps prove nothing.
    void spoil() { spoiled_ = true; }
    [[nodiscard]] bool spoiled() const { return spoiled_; }
    /// Of those that left the clock alone.
    [[nodiscard]] std::int64_t longestSleep() const { return longestSleep_; }

private:
    /// The middle of where `left - right` may lie, which is within the margin of it.
    [[nodiscard]] std::int64_t gap(std::int64_t left, std::int64_t right) const;
    [[nodiscard]] bool guess();

    std::int64_t margin_;
    bool inPlayOut_;
    bool spoiled_ = false;
    std::int64_t longestSleep_ = 0;
    std::vector<bool> answers_; // to the questions that are open, in the order asked
    std::size_t asked_ = 0;
    int orders_ = 1;
};

} // namespace idemlab
