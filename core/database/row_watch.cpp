#include "core/database/row_watch.h"

#include <algorithm>

namespace idemlab::db {

RowWatch::RowWatch(State& state, DatabaseReport* report) : state_(state), report_(report) {
    state_.journal = report_ ? &journal_ : nullptr;
}

RowWatch::~RowWatch() {
    state_.journal = nullptr;
    if (!report_) {
        return;
    }
    std::vector<RecordId> records = std::move(journal_.letGo);
    auto& changes = journal_.lockChanges;
    std::ranges::sort(changes);
    for (const auto& change : changes) {
        // A lock that came and went within the call has changed nothing.
        const Version* committed = state_.records.find(change.first);
        if (committed && committed->row && std::ranges::equal_range(changes, change).size() % 2 == 1) {
            records.push_back(change.first);
        }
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
