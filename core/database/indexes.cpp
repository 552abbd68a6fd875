#include "core/database/indexes.h"

#include <algorithm>

namespace idemlab::db {
namespace {

const Row& committedRow(const Versions& records, RecordId record) {
    return records.find(record)->row.value();
}

} // namespace

std::span<const std::size_t> Indexes::columnsOf(const Item& item) const {
    return schema_->tables[item.record.table].indexes[item.index].columns;
}

bool Indexes::precedes(const Item& left, const Row& leftRow, const Item& right, const Row& rightRow) const {
    for (const std::size_t column : columnsOf(left)) {
        if (const auto order = compareCells(leftRow[column], rightRow[column]); order != 0) {
            return order < 0;
        }
    }
    return left.record < right.record;
}

Indexes::Range Indexes::range(const Versions& records, const Access& access) const {
    Range range;
    if (!access.index) {
        for (const Version& version : records.of(access.table)) {
            if (version.row) {
                range.inside.push_back(&version);
            }
        }
        return range;
    }
    const auto index =
        std::ranges::equal_range(items_, std::pair(access.table, *access.index), {}, &Item::owner);
    auto item = std::ranges::partition_point(
        index, [&](const Item& each) { return access.compare(committedRow(records, each.record)) < 0; });
    for (; item != index.end() && !range.next; ++item) {
        const Version* version = records.find(item->record);
        if (access.covers(*version->row)) {
            range.inside.push_back(version);
        } else {
            range.next = version;
        }
    }
    return range;
}

void Indexes::update(const Versions& records, const Version& replacement) {
    const std::optional<Row>& before = records.find(replacement.record)->row;
    const std::optional<Row>& after = replacement.row;
    for (Item item{replacement.record}; item.index < schema_->tables[item.record.table].indexes.size();
         ++item.index) {
        const auto placeOf = [&](const Row& row) {
            const auto index = std::ranges::equal_range(items_, item.owner(), {}, &Item::owner);
            return std::ranges::partition_point(index, [&](const Item& other) {
                return precedes(other, committedRow(records, other.record), item, row);
            });
        };
        const auto same = [&](std::size_t column) { return (*before)[column] == (*after)[column]; };
        if (before && after && std::ranges::all_of(columnsOf(item), same)) {
            continue;
        }
        if (before) {
            items_.erase(placeOf(*before));
        }
        if (after) {
            items_.insert(placeOf(*after), item);
        }
    }
}

void Indexes::reorder(const Versions& records) {
    const auto inOrder = [&](const Item& left, const Item& right) {
        return left.owner() != right.owner() ? left.owner() < right.owner()
                                             : precedes(left, committedRow(records, left.record), right,
                                                        committedRow(records, right.record));
    };
    if (!std::ranges::is_sorted(items_, inOrder)) {
        std::ranges::sort(items_, inOrder);
    }
}

} // namespace idemlab::db
