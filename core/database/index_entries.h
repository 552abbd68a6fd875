#pragma once

#include "core/database/state.h"

namespace idemlab::db {

/// A stretch of an InnoDB index. An entry is there while a version that someone can see has its key, or
/// while someone has a lock on it; so some belong to rows that are deleted or not yet committed.
struct EntryRange {
    std::vector<Entry> entries; // in order of key, then of age
    Entry next;                 // the first entry after them, or the end of the index
};

[[nodiscard]] EntryRange entriesIn(const State& state, const Access& access);

/// The entry before which this one stands, or would stand.
[[nodiscard]] Entry entryAfter(const State& state, const Entry& entry);

/// Whether the entry belongs to the record's committed version, or to one that a snapshot shows.
[[nodiscard]] bool wasCommitted(const State& state, const Entry& entry);

} // namespace idemlab::db
