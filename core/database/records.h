#pragma once

#include "core/values/store_operation.h"

#include <limits>
#include <span>

namespace idemlab::db {

/// Stands for the primary key that every table has. Numbers rise with age.
struct RecordId {
    std::size_t table = 0;
    std::int64_t number = 0;
    auto operator<=>(const RecordId&) const = default;
};

/// The number of the mark after a table's last record, which InnoDB calls the supremum.
inline constexpr std::int64_t endOfTable = std::numeric_limits<std::int64_t>::max();

/// What a record holds at some moment: nothing before its insert or after its delete.
struct Version {
    RecordId record;
    std::optional<Row> row;
};

/// At most one version of each record, in order of table and age.
class Versions {
public:
    [[nodiscard]] bool empty() const { return versions_.empty(); }
    [[nodiscard]] auto begin() const { return versions_.begin(); }
    [[nodiscard]] auto end() const { return versions_.end(); }
    [[nodiscard]] std::span<const Version> of(std::size_t table) const;
    [[nodiscard]] const Version* find(RecordId record) const;

    /// The record's row, added as nothing if absent.
    std::optional<Row>& slot(RecordId record);

    /// The records must be here, and be given in order.
    void erase(std::span<const RecordId> records);

    /// Walks a record as its place among these, since its number tells how the run got here.
    void walkPlace(StateWalker& walker, RecordId record) const;
    void walk(StateWalker& walker, const Versions& allRecords);

private:
    [[nodiscard]] std::size_t placeOf(RecordId record) const;

    std::vector<Version> versions_;
};

} // namespace idemlab::db
