#pragma once

#include "core/database/access.h"

namespace idemlab::db {

/// Every index of every table, over the committed rows. It names the records and holds no keys, so that
/// it is quick to copy; each function is therefore given the records that it indexes.
class Indexes {
public:
    /// The records whose committed row has the prefix, in order of key and then of age, and the one after.
    struct Range {
        std::vector<const Version*> inside;
        const Version* next = nullptr;
    };

    explicit Indexes(const Schema& schema) : schema_(&schema) {}

    [[nodiscard]] Range range(const Versions& records, const Access& access) const;
    /// Call before the committed version of a record is replaced with this one.
    void update(const Versions& records, const Version& replacement);
    /// Call after the search has renamed tokens, which may be keys.
    void reorder(const Versions& records);

private:
    struct Item {
        RecordId record;
        std::size_t index = 0;
        [[nodiscard]] std::pair<std::size_t, std::size_t> owner() const { return {record.table, index}; }
    };

    [[nodiscard]] std::span<const std::size_t> columnsOf(const Item& item) const;
    /// The order of two items of one index.
    [[nodiscard]] bool precedes(const Item& left, const Row& leftRow, const Item& right,
                                const Row& rightRow) const;

    const Schema* schema_;
    std::vector<Item> items_; // in order of table, index, key and age
};

} // namespace idemlab::db
