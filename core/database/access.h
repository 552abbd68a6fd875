#pragma once

#include "core/database/records.h"

namespace idemlab::db {

/// One of a table's indexes, or nothing for the table itself, which is in order of primary key.
using IndexId = std::optional<std::size_t>;

/// The part of an index that a statement reads: the entries whose key starts with `prefix`.
struct Access {
    std::size_t table = 0;
    IndexId index;
    std::span<const std::size_t> columns; // all those of the index
    Row prefix;
    bool unique = false; // at most one live row can match

    /// Whether the row's entry stands before this part of the index, in it or after it.
    [[nodiscard]] std::strong_ordering compare(const Row& row) const;
    [[nodiscard]] bool covers(const Row& row) const { return compare(row) == 0; }
};

/// Plans as for a large table: a whole unique key if there is one, else the longest prefix of an index,
/// else every row.
[[nodiscard]] Access planAccess(const Schema& schema, const StoreOperation& operation);

/// The entries of one index that have the same key as this row.
[[nodiscard]] Access accessByKey(const Schema& schema, std::size_t table, IndexId index, const Row& row);

[[nodiscard]] Row keyOf(std::span<const std::size_t> columns, const Row& row);

/// Index order: null first, then numbers by value and text by its bytes.
[[nodiscard]] std::strong_ordering compareCells(const Value& left, const Value& right);

} // namespace idemlab::db
