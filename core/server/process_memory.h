#pragma once

#include "core/values/value.h"

#include <deque>

namespace idemlab::live {

inline constexpr std::size_t maxMemoryBytes = std::size_t{64} << 20;

/// What a design keeps in Memory. Like a real cache, it forgets its oldest names when it is full.
class ProcessMemory {
public:
    [[nodiscard]] Value get(const std::string& name) const;
    void set(const std::string& name, Value value);

private:
    struct Slot {
        Value value;
        std::size_t bytes = 0;
    };

    std::unordered_map<std::string, Slot> slots_;
    std::deque<std::string> oldestFirst_;
    std::size_t bytes_ = 0;
};

} // namespace idemlab::live
