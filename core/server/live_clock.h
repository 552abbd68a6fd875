#pragma once

#include "core/store/ledger.h"

#include <random>

namespace idemlab::live {

/// Real time plus the offset that the ledger keeps, and tokens that no other server will make.
class LiveClock {
public:
    explicit LiveClock(Ledger& ledger);

    /// Makes the next reading fetch the offset again, which another server may have moved.
    void refresh() { fresh_ = false; }
    [[nodiscard]] std::int64_t offset();
    [[nodiscard]] std::int64_t milliseconds();
    [[nodiscard]] std::int64_t now() { return milliseconds() / 1000; }

    /// The real time, then 64 random bits. Tokens that rise keep the indexes on them cheap.
    [[nodiscard]] std::string token();

private:
    Ledger& ledger_;
    std::mt19937_64 random_;
    std::int64_t offset_ = 0;
    bool fresh_ = false;
};

} // namespace idemlab::live
