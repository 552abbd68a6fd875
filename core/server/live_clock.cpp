#include "core/server/live_clock.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

std::int64_t realMilliseconds() {
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(sinceEpoch).count();
}

std::mt19937_64 seededGenerator() {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device(), device(), device()};
    return std::mt19937_64(seed);
}

} // namespace

LiveClock::LiveClock(Ledger& ledger) : ledger_(ledger), random_(seededGenerator()) {}

std::int64_t LiveClock::offset() {
    try {
        if (!std::exchange(fresh_, true)) {
            offset_ = ledger_.clockOffset();
        }
    } catch (const SqlError&) {
        // The last known offset serves until the disk is back; it only ever grows.
        fresh_ = false;
    }
    return offset_;
}

std::int64_t LiveClock::milliseconds() {
    return realMilliseconds() + offset() * 1000;
}

std::string LiveClock::token() {
    return fmt::format("{:011x}{:016x}", realMilliseconds(), random_());
}

} // namespace idemlab::live
