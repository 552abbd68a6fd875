#include "core/database/records.h"

#include <algorithm>

namespace idemlab::db {

std::size_t Versions::placeOf(RecordId record) const {
    return std::ranges::lower_bound(versions_, record, {}, &Version::record) - versions_.begin();
}

std::span<const Version> Versions::of(std::size_t table) const {
    return {begin() + placeOf({table, 0}), begin() + placeOf({table, endOfTable})};
}

const Version* Versions::find(RecordId record) const {
    if (empty()) {
        return nullptr;
    }
    const std::size_t place = placeOf(record);
    return place < versions_.size() && versions_[place].record == record ? &versions_[place] : nullptr;
}

std::optional<Row>& Versions::slot(RecordId record) {
    const auto place = versions_.begin() + placeOf(record);
    return (place != versions_.end() && place->record == record ? place : versions_.insert(place, {record}))
        ->row;
}

void Versions::erase(std::span<const RecordId> records) {
    const auto unwanted = [&](const Version& version) {
        return std::ranges::binary_search(records, version.record);
    };
    const auto last = versions_.begin() + placeOf(records.back()) + 1;
    versions_.erase(std::remove_if(versions_.begin() + placeOf(records.front()), last, unwanted), last);
}

void Versions::walkPlace(StateWalker& walker, RecordId record) const {
    walker(record.table, placeOf(record));
}

void Versions::walk(StateWalker& walker, const Versions& allRecords) {
    walker(versions_.size());
    for (Version& version : versions_) {
        allRecords.walkPlace(walker, version.record);
        walker(version.row);
    }
}

} // namespace idemlab::db
