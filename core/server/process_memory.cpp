#include "core/server/process_memory.h"

namespace idemlab::live {
namespace {

/// Roughly what the value takes. Shared parts count each time, so it stops once past the limit.
void weigh(const Value& value, std::size_t& bytes) {
    constexpr std::size_t overhead = 64;
    bytes += overhead + (value.isString() ? value.asString().size() : 0);
    if (!value.isArray() && !value.isObject()) {
        return;
    }
    for (const auto& [key, member] : value.isArray() ? value.asArray() : value.asObject().properties) {
        if (bytes <= maxMemoryBytes) {
            weigh(key, bytes);
            weigh(member, bytes);
        }
    }
}

} // namespace

Value ProcessMemory::get(const std::string& name) const {
    const auto slot = slots_.find(name);
    return slot == slots_.end() ? Value() : slot->second.value;
}

void ProcessMemory::set(const std::string& name, Value value) {
    const auto [slot, isNew] = slots_.try_emplace(name);
    if (isNew) {
        oldestFirst_.push_back(name);
    }
    std::size_t bytes = 2 * (name.size() + sizeof(Slot));
    weigh(value, bytes);
    bytes_ += bytes - slot->second.bytes;
    slot->second = {std::move(value), bytes};
    while (bytes_ > maxMemoryBytes) {
        bytes_ -= slots_.extract(oldestFirst_.front()).mapped().bytes;
        oldestFirst_.pop_front();
    }
}

} // namespace idemlab::live
