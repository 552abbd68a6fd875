#include "core/server/live_trace.h"

#include "core/export/json/json_trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::live {

LiveTrace::LiveTrace(LiveClock& clock) : clock_(clock), startTime_(clock.now()) {}

bool LiveTrace::admit() {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(refilled_, now);
    allowance_ = std::min(tracedRequestsInBurst, allowance_ + passed.count() * tracedRequestsPerSecond);
    if (allowance_ < 1) {
        ++untraced_;
        return false;
    }
    allowance_ -= 1;
    return true;
}

LiveTrace::Naming LiveTrace::name(const Request& request) {
    Client stranger;
    Client* client = &stranger;
    if (request.key) {
        std::string identity = request.account + fingerprint(request) + *request.key;
        const auto [known, isNew] = clients_.try_emplace(identity);
        client = &known->second;
        if (isNew) {
            oldestClientFirst_.push_back(std::move(identity));
        }
        if (oldestClientFirst_.size() > maxBufferedEvents) {
            clients_.erase(oldestClientFirst_.front());
            oldestClientFirst_.pop_front();
        }
    }
    if (++client->attempts == 1) {
        client->number = ++clientCount_;
    }
    return {fmt::format("c{}", client->number), fmt::format("c{}.{}", client->number, client->attempts)};
}

std::size_t LiveTrace::append(Event event) {
    event.time = clock_.now() - startTime_;
    const std::string list = writeJsonEvents({&event, 1}, lastStep());
    bytes_ += events_.emplace_back(trimmed(std::string_view(list).substr(1, list.size() - 2))).size();
    while (events_.size() > maxBufferedEvents || bytes_ > maxBufferedBytes) {
        bytes_ -= events_.front().size();
        events_.pop_front();
        ++firstStep_;
    }
    return lastStep() - 1;
}

std::string LiveTrace::eventsAfter(std::size_t step) const {
    const auto count = static_cast<std::ptrdiff_t>(lastStep() - std::clamp(step, firstStep_, lastStep()));
    return fmt::format("[{}]", fmt::join(events_.end() - count, events_.end(), ",\n"));
}

} // namespace idemlab::live
