#pragma once

#include "core/server/live_clock.h"
#include "core/trace/event.h"

#include <deque>

namespace idemlab::live {

inline constexpr std::size_t maxBufferedEvents = 4096;
/// All that is kept must fit in one reply to the window.
inline constexpr std::size_t maxBufferedBytes = std::size_t{8} << 20;
inline constexpr double tracedRequestsPerSecond = 50;
inline constexpr double tracedRequestsInBurst = 200;

/// The recent events of this process. Steps are numbered from its start, so causes stay valid.
class LiveTrace {
public:
    struct Naming {
        std::string client;
        std::string attempt;
    };

    explicit LiveTrace(LiveClock& clock);

    /// Whether to trace the next request. Describing one costs several times more than serving it, so under
    /// load only a sample is traced.
    [[nodiscard]] bool admit();
    /// Requests with the same account, key and payload are attempts of one client.
    [[nodiscard]] Naming name(const Request& request);
    /// Stamps the time, and gives the step's number.
    std::size_t append(Event event);

    [[nodiscard]] std::int64_t startTime() const { return startTime_; }
    [[nodiscard]] std::int64_t untraced() const { return untraced_; }
    [[nodiscard]] std::size_t lastStep() const { return firstStep_ + events_.size(); }
    /// A JSON list of the events that are still kept.
    [[nodiscard]] std::string eventsAfter(std::size_t step) const;

private:
    struct Client {
        std::size_t number = 0;
        std::size_t attempts = 0;
    };

    LiveClock& clock_;
    std::int64_t startTime_;
    std::deque<std::string> events_; // as JSON
    std::size_t bytes_ = 0;
    std::size_t firstStep_ = 0;
    std::unordered_map<std::string, Client> clients_;
    std::deque<std::string> oldestClientFirst_;
    std::size_t clientCount_ = 0;
    double allowance_ = tracedRequestsInBurst;
    std::chrono::steady_clock::time_point refilled_ = std::chrono::steady_clock::now();
    std::int64_t untraced_ = 0;
};

} // namespace idemlab::live
