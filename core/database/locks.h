#pragma once

#include "core/database/access.h"

namespace idemlab::db {

/// What is locked: a record's entry in an index, or in the table itself, where the key is empty.
struct Entry {
    RecordId record;
    IndexId index;
    Row key;

    /// Whether it stands before another entry of the same index.
    [[nodiscard]] bool precedes(const Entry& other) const;
    void walk(StateWalker& walker, const Versions& allRecords);
    bool operator==(const Entry&) const = default;
};

/// A set of lock modes. A gap is the space before an entry, and a next-key lock is the entry and its gap.
using Modes = std::uint16_t;

namespace mode {
inline constexpr Modes sharedRow = 1 << 0;
inline constexpr Modes sharedGap = 1 << 1;
inline constexpr Modes sharedNextKey = 1 << 2;
inline constexpr Modes exclusiveRow = 1 << 3;
inline constexpr Modes exclusiveGap = 1 << 4;
inline constexpr Modes exclusiveNextKey = 1 << 5;
inline constexpr Modes written = 1 << 6; // the holder made or removed the entry, and has not committed
inline constexpr Modes insertIntention = 1 << 7; // waits until the gap is free, and is never held
inline constexpr Modes writerEnd = 1 << 8;       // waits until nobody holds `written`, and is never held

inline constexpr Modes anyShared = sharedRow | sharedGap | sharedNextKey;
inline constexpr Modes anyExclusiveRow = exclusiveRow | exclusiveNextKey | written;
inline constexpr Modes anyRow = sharedRow | sharedNextKey | anyExclusiveRow;
inline constexpr Modes anyGap = sharedGap | sharedNextKey | exclusiveGap | exclusiveNextKey;
} // namespace mode

/// The modes that make a request for this one wait. Gap locks never conflict with each other.
[[nodiscard]] Modes modesBlocking(Modes wanted);

struct Lock {
    Entry entry;
    Modes modes = 0;
};

/// The locks of one transaction, in order of record and index.
class HeldLocks {
public:
    [[nodiscard]] auto begin() const { return locks_.begin(); }
    [[nodiscard]] auto end() const { return locks_.end(); }
    [[nodiscard]] Modes on(const Entry& entry) const;
    /// The modes held on any of the record's entries.
    [[nodiscard]] Modes on(RecordId record) const;
    /// Whether what is held is at least as strong as this mode.
    [[nodiscard]] bool imply(const Entry& entry, Modes wanted) const;

    void add(const Entry& entry, Modes modes);
    /// Gives the modes that were held.
    Modes remove(const Entry& entry);

    void walk(StateWalker& walker, const Versions& allRecords);

private:
    [[nodiscard]] std::span<const Lock> of(RecordId record) const;

    std::vector<Lock> locks_;
};

} // namespace idemlab::db
