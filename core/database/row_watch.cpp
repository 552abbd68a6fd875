#include "core/database/row_watch.h"

#include <algorithm>

namespace idemlab::db {

RowWatch::RowWatch(const State& state, DatabaseReport* report) : state_(state), report_(report) {
    if (report_) {
        before_ = marks();
    }
}

RowWatch::~RowWatch() {
    if (!report_) {
        return;
    }
    std::vector<Mark> changed;
    std::ranges::set_symmetric_difference(before_, marks(), std::back_inserter(changed));
    std::vector<RecordId> records;
    records.reserve(changed.size() + report_->rows.size());
    for (const Mark& mark : changed) {
        records.push_back(std::get<RecordId>(mark));
    }
    for (const RowReport& row : report_->rows) {
        records.push_back({row.table, row.id});
    }
    std::ranges::sort(records);
    records.erase(std::unique(records.begin(), records.end()), records.end());
    report_->rows.clear();
    for (const RecordId record : records) {
        report_->rows.push_back(describe(record));
    }
}

std::vector<RowWatch::Mark> RowWatch::marks() const {
    std::vector<Mark> all;
    const auto mergeFrom = [&](std::size_t start) {
        std::inplace_merge(all.begin(), all.begin() + start, all.end());
    };
    const auto addVersions = [&](const Versions& versions, SessionId session, Tie tie) {
        const std::size_t start = all.size();
        for (const Version& version : versions) {
            all.emplace_back(version.record, session, tie);
        }
        mergeFrom(start);
    };
    for (const Transaction& transaction : state_.transactions) {
        addVersions(transaction.writes, transaction.session, Tie::Writes);
        addVersions(transaction.past, transaction.session, Tie::SeesOld);
        const std::size_t start = all.size();
        for (const Lock& lock : transaction.locks) {
            const Version* committed =
                lock.modes & mode::anyRow ? state_.records.find(lock.entry.record) : nullptr;
            if (committed && committed->row) {
                all.emplace_back(committed->record, transaction.session, Tie::Locks);
            }
        }
        mergeFrom(start);
    }
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

RowReport RowWatch::describe(RecordId record) const {
    RowReport row{record.table, record.number};
    if (const Version* committed = state_.records.find(record)) {
        row.committed = committed->row;
    }
    for (const Transaction& transaction : state_.transactions) {
        const Version* write = transaction.writes.find(record);
        if (write) {
            row.writer = transaction.session;
            row.written = write->row;
        }
        if (write || (row.committed && (transaction.locks.on(record) & mode::anyRow))) {
            row.lockedBy.push_back(transaction.session);
        }
        if (!write && transaction.past.find(record)) {
            row.staleFor.push_back(transaction.session);
        }
    }
    return row;
}

} // namespace idemlab::db
