#include "core/database/locks.h"

#include <algorithm>

namespace idemlab::db {

Modes modesBlocking(Modes wanted) {
    switch (wanted) {
    case mode::sharedRow:
    case mode::sharedNextKey: return mode::anyExclusiveRow;
    case mode::exclusiveRow:
    case mode::exclusiveNextKey:
    case mode::written: return mode::anyRow;
    case mode::insertIntention: return mode::anyGap;
    case mode::writerEnd: return mode::written;
    default: return 0;
    }
}

bool Entry::precedes(const Entry& other) const {
    const auto order = std::lexicographical_compare_three_way(key.begin(), key.end(), other.key.begin(),
                                                              other.key.end(), compareCells);
    return order != 0 ? order < 0 : record < other.record;
}

void Entry::walk(StateWalker& walker, const Versions& allRecords) {
    allRecords.walkPlace(walker, record);
    walker(index, key);
}

std::span<const Lock> HeldLocks::of(RecordId record) const {
    const auto found =
        std::ranges::equal_range(locks_, record, {}, [](const Lock& lock) { return lock.entry.record; });
    return {found.begin(), found.end()};
}

Modes HeldLocks::on(const Entry& entry) const {
    for (const Lock& lock : of(entry.record)) {
        if (lock.entry == entry) {
            return lock.modes;
        }
    }
    return 0;
}

Modes HeldLocks::on(RecordId record) const {
    Modes modes = 0;
    for (const Lock& lock : of(record)) {
        modes |= lock.modes;
    }
    return modes;
}

bool HeldLocks::imply(const Entry& entry, Modes wanted) const {
    const Modes held = on(entry);
    switch (wanted) {
    case mode::sharedRow: return held & mode::anyRow;
    case mode::sharedGap: return held & mode::anyGap;
    case mode::sharedNextKey: return held & (mode::sharedNextKey | mode::exclusiveNextKey);
    case mode::exclusiveRow: return held & mode::anyExclusiveRow;
    case mode::exclusiveGap: return held & (mode::exclusiveGap | mode::exclusiveNextKey);
    default: return held & wanted;
    }
}

void HeldLocks::add(const Entry& entry, Modes modes) {
    const auto order = [](const Lock& lock) { return std::pair(lock.entry.record, lock.entry.index); };
    const auto alike = std::ranges::equal_range(locks_, std::pair(entry.record, entry.index), {}, order);
    const auto same = std::ranges::find(alike, entry, &Lock::entry);
    if (same == alike.end()) {
        locks_.insert(same, {entry, modes});
    } else {
        same->modes |= modes;
    }
}

Modes HeldLocks::remove(const Entry& entry) {
    const Modes held = on(entry);
    std::erase_if(locks_, [&](const Lock& lock) { return lock.entry == entry; });
    return held;
}

void HeldLocks::walk(StateWalker& walker, const Versions& allRecords) {
    walker(locks_.size());
    for (Lock& lock : locks_) {
        lock.entry.walk(walker, allRecords);
        walker(lock.modes);
    }
}

} // namespace idemlab::db
