#pragma once

#include <cstdint>
#include <functional>

namespace idemlab {

/// Ends a search that has run out of states or memory, or was cancelled.
struct SearchStopped {};

/// Counts states and bytes, never seconds, so that a verdict does not depend on the machine.
class Allowance {
public:
    Allowance(std::int64_t maxStates, std::int64_t maxBytes, std::function<bool(std::int64_t)> onProgress)
        : maxStates_(maxStates), maxBytes_(maxBytes), onProgress_(std::move(onProgress)) {}

    void addState() {
        if (states_ == maxStates_) {
            throw SearchStopped();
        }
        ++states_;
        tick(1);
    }

    void addBytes(std::size_t bytes) {
        bytes_ += static_cast<std::int64_t>(bytes);
        if (bytes_ > maxBytes_) {
            throw SearchStopped();
        }
    }

    /// A step of the simulator costs far more than a look at a known state.
    void addStep() { tick(ticksPerReport / 64); }

    /// A pass of the search has ended, and has freed all that it held.
    void releaseBytes() { bytes_ = 0; }

    [[nodiscard]] std::int64_t states() const { return states_; }

private:
    static constexpr int ticksPerReport = 4096;

    void tick(int ticks) {
        ticks_ += ticks;
        if (ticks_ >= ticksPerReport) {
            ticks_ = 0;
            if (onProgress_ && !onProgress_(states_)) {
                throw SearchStopped();
            }
        }
    }

    std::int64_t maxStates_;
    std::int64_t maxBytes_;
    std::function<bool(std::int64_t)> onProgress_;
    std::int64_t states_ = 0;
    std::int64_t bytes_ = 0;
    int ticks_ = 0;
};

} // namespace idemlab
