#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace idemlab {

inline constexpr std::int64_t searchJumpSeconds = 3600;

struct Bounds {
    std::optional<int> clients; // resizes the cast, adding copies of its first client
    int attempts = 2;           // for each client
    int drops = 1;
    int crashes = 1;
    int jumps = 1;             // of one hour, each followed by a sweep
    bool providerDrops = true; // whether messages on the provider's hop can be lost too
    bool operator==(const Bounds&) const = default;
};

/// Such as "2 clients, 2 attempts each, 1 lost message, 1 crash, 1 clock jump".
[[nodiscard]] std::string boundsText(const Bounds& bounds);

} // namespace idemlab
