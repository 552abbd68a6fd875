#include "core/server/faults.h"

#include "core/payments/api/card_aliases.h"
#include "core/payments/api/headers.h"
#include "core/server/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::live {

Expected<ArmedFault> readFault(const Value& json) {
    if (const auto known = checkFields(json, {"fault", "at", "key", "times"}); !known) {
        return fail(known.error());
    }
    const auto kind = nameField<FaultKind>(json, "fault");
    const auto at = nameField<FaultPoint>(json, "at");
    if (!kind || !at) {
        return fail(kind ? at.error() : kind.error());
    }
    if (!*kind) {
        return fail(fmt::format("name a fault, one of: {}.", fmt::join(Names<FaultKind>::all, ", ")));
    }
    const bool needsPoint = *kind == FaultKind::Hold || *kind == FaultKind::Crash;
    if (needsPoint != at->has_value()) {
        return fail(needsPoint ? fmt::format("{} needs \"at\", one of: {}.", nameOf(**kind),
                                             fmt::join(Names<FaultPoint>::all, ", "))
                               : "only hold and crash take \"at\".");
    }
    const auto key = textField(json, "key");
    const auto times = numberField(json, "times", 1, 1'000'000'000, 1);
    if (!key || !times) {
        return fail(key ? times.error() : key.error());
    }
    if (const auto usable = parsePlainKey(key->value_or("any")); !usable) {
        return fail(usable.error());
    }
    return ArmedFault{{**kind, *at}, *key, *times};
}

Expected<void> FaultBoard::arm(ArmedFault fault) {
    if (armed_.size() >= maxArmedFaults) {
        return fail(
            fmt::format("{} faults are armed already. DELETE /_idemlab/faults disarms them.", armed_.size()));
    }
    armed_.push_back(std::move(fault));
    return {};
}

std::vector<Fault> FaultBoard::take(const std::optional<std::string>& key, bool isWrite) {
    const auto aims = [&](const ArmedFault& armed) { return armed.key ? armed.key == key : isWrite; };
    // A dropped request meets no other fault, so the others stay armed for its retry.
    const bool dropped = std::ranges::any_of(armed_, [&](const ArmedFault& armed) {
        return aims(armed) && armed.fault.kind == FaultKind::DropRequest;
    });
    std::vector<Fault> hits;
    for (ArmedFault& armed : armed_) {
        if (aims(armed) && dropped == (armed.fault.kind == FaultKind::DropRequest) &&
            std::ranges::count(hits, armed.fault) == 0) {
            hits.push_back(armed.fault);
            --armed.times;
        }
    }
    std::erase_if(armed_, [](const ArmedFault& armed) { return armed.times == 0; });
    return hits;
}

bool FaultBoard::hold(std::string attempt, FaultPoint at, Resume resume) {
    if (held_.size() >= maxHeldRequests) {
        return false;
    }
    held_.push_back({std::move(attempt), at, std::move(resume)});
    return true;
}

std::vector<FaultBoard::Resume> FaultBoard::release(const std::optional<std::string>& attempt) {
    std::vector<Resume> released;
    for (Held& held : std::exchange(held_, {})) {
        if (!attempt || held.attempt == attempt) {
            released.push_back(std::move(held.resume));
        } else {
            held_.push_back(std::move(held));
        }
    }
    return released;
}

Array FaultBoard::describe() const {
    Array list;
    for (const ArmedFault& armed : armed_) {
        Array entry{{"fault", nameOf(armed.fault.kind)}};
        if (armed.fault.at) {
            entry.set("at", nameOf(*armed.fault.at));
        }
        if (armed.key) {
            entry.set("key", CardAliases().mask(*armed.key));
        }
        entry.set("times", armed.times);
        list.append(std::move(entry));
    }
    Array holding;
    for (const Held& held : held_) {
        holding.append(Array{{"attempt", held.attempt}, {"at", nameOf(held.at)}});
    }
    return {{"armed", std::move(list)},
            {"held", static_cast<int>(held_.size())},
            {"holding", std::move(holding)}};
}

} // namespace idemlab::live
