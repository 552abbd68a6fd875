#include "core/database/state.h"

#include "core/database/places.h"
#include "core/database/waiting.h"

#include <algorithm>
#include <utility>

namespace idemlab::db {
namespace {

const Row* rowIn(const Version& version) {
    return version.row ? &*version.row : nullptr;
}

void letGoOf(State& state, const Versions& versions) {
    for (const Version& version : versions) {
        state.loosen(version.record);
        if (state.journal) {
            state.journal->letGo.push_back(version.record);
        }
    }
}

/// Where InnoDB's gaps lie depends on how the keys sort.
void declareIndexOrder(const State& state, StateWalker& walker) {
    const auto declare = [&](const Versions& versions) {
        for (const Version& version : versions) {
            for (const Index& index : state.schema->tables[version.record.table].indexes) {
                for (std::size_t i = 0; version.row && i < index.columns.size(); ++i) {
                    walker.sortsBy((*version.row)[index.columns[i]]);
                }
            }
        }
    };
    declare(state.records);
    for (const Transaction& transaction : state.transactions) {
        declare(transaction.past);
        for (const Lock& lock : transaction.locks) {
            std::ranges::for_each(lock.entry.key, [&](const Value& cell) { walker.sortsBy(cell); });
        }
    }
}

} // namespace

const Row* Transaction::visible(const Version& committed) const {
    const Version* old = past.find(committed.record);
    return latest(old ? *old : committed);
}

const Row* Transaction::latest(const Version& committed) const {
    const Version* own = writes.find(committed.record);
    return rowIn(own ? *own : committed);
}

const Transaction* State::transactionOf(SessionId session) const {
    const auto found = std::ranges::find(transactions, session, &Transaction::session);
    return found == transactions.end() ? nullptr : &*found;
}

Transaction* State::transactionOf(SessionId session) {
    return const_cast<Transaction*>(std::as_const(*this).transactionOf(session));
}

RecordId State::addRecord(std::size_t table) {
    const RecordId record{table, ++lastNumber};
    records.slot(record);
    maybeDead.push_back(record);
    return record;
}

std::vector<const Version*> State::candidates(const Transaction& reader, const Access& access,
                                              std::span<const RecordId> others) const {
    std::vector<const Version*> found = indexes.range(records, access).inside;
    for (const Versions* own : {&reader.past, &reader.writes}) {
        for (const Version& version : own->of(access.table)) {
            if (version.row && access.covers(*version.row)) {
                found.push_back(records.find(version.record));
            }
        }
    }
    for (const RecordId record : others) {
        if (const Version* version = records.find(record)) {
            found.push_back(version);
        }
    }
    if (!std::ranges::is_sorted(found)) {
        std::ranges::sort(found);
    }
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

void State::publish(const Versions& writes, DatabaseReport* report) {
    for (const Version& write : writes) {
        std::optional<Row>& committed = records.slot(write.record);
        for (Transaction& reader : transactions) {
            if (reader.hasSnapshot && &reader.writes != &writes && !reader.past.find(write.record)) {
                reader.past.slot(write.record) = committed;
            }
        }
        indexes.update(records, write);
        committed = write.row;
        loosen(write.record);
        dependencies.forgetReadsOf(write.record);
        if (report) {
            report->rows.push_back({write.record.table, write.record.number});
        }
    }
}

void State::loosen(RecordId record) {
    if (const Version* version = records.find(record); version && !version->row) {
        maybeDead.push_back(record);
    }
}

void State::dropSnapshot(Transaction& transaction) {
    letGoOf(*this, transaction.past);
    transaction.past = {};
    transaction.hasSnapshot = false;
}

void State::release(Transaction& transaction) {
    std::vector<RecordId> contested;
    std::erase_if(queue, [&](const Wait& wait) {
        const RecordId record = wait.wanted.entry.record;
        if (wait.session == transaction.session || transaction.locks.on(record)) {
            contested.push_back(record);
        }
        return wait.session == transaction.session;
    });
    letGoOf(*this, transaction.past);
    letGoOf(*this, transaction.writes);
    RecordId unlocked;
    for (const Lock& lock : transaction.locks) {
        loosen(lock.entry.record);
        if (journal && (lock.modes & mode::anyRow) && unlocked != lock.entry.record) {
            unlocked = lock.entry.record;
            journal->lockChanges.emplace_back(unlocked, transaction.session);
        }
    }
    if (transaction.resumeAt) {
        loosen(transaction.resumeAt->record);
    }
    dependencies.abandon(transaction.session);
    transaction = {transaction.session, transaction.autocommit, transaction.status};
    grantWaiting(*this, std::move(contested));
}

void State::forgetDeadRecords() {
    std::erase_if(maybeDead, [&](RecordId record) {
        return records.find(record)->row || std::ranges::any_of(transactions, [&](const Transaction& user) {
                   return user.past.find(record) || user.writes.find(record) || user.locks.on(record) ||
                          (user.resumeAt && user.resumeAt->record == record);
               });
    });
    if (!maybeDead.empty()) {
        std::ranges::sort(maybeDead);
        records.erase(std::exchange(maybeDead, {}));
    }
}

void State::sortTransactions() {
    if (transactions.size() < 2) {
        return;
    }
    const Places inQueue(queue, &Wait::session);
    const auto keyOf = [&](const Transaction& one) {
        return std::tuple(inQueue.of(one.session), one.status, one.autocommit, one.hasSnapshot, one.outdated,
                          std::ranges::distance(one.locks), std::ranges::distance(one.past),
                          one.writes.empty() ? RecordId() : one.writes.begin()->record);
    };
    // A call puts few out of place, and merging runs moves each of the others once at most.
    auto sorted = std::ranges::is_sorted_until(transactions, {}, keyOf);
    while (sorted != transactions.end()) {
        const auto run = std::ranges::is_sorted_until(sorted, transactions.end(), {}, keyOf);
        std::ranges::inplace_merge(transactions.begin(), sorted, run, {}, keyOf);
        sorted = run;
    }
    if (kind == DatabaseKind::PostgresSerializable) {
        dependencies.order(Places(transactions, &Transaction::session));
    }
}

void State::walk(StateWalker& walker) {
    if (dialectOf(kind) == SqlDialect::MariaDb) {
        declareIndexOrder(*this, walker);
    }
    walker(health, transactions.size(), queue.size());
    records.walk(walker, records);
    indexes.reorder(records);
    for (Transaction& one : transactions) {
        walker(one.session, one.autocommit, one.status, one.hasSnapshot, one.outdated, one.changes,
               one.changesSoFar, one.resumeAt.has_value());
        one.writes.walk(walker, records);
        one.past.walk(walker, records);
        one.locks.walk(walker, records);
        if (one.resumeAt) {
            one.resumeAt->walk(walker, records);
        }
    }
    for (Wait& wait : queue) {
        walker(wait.session, wait.wanted.modes);
        wait.wanted.entry.walk(walker, records);
    }
    dependencies.walk(walker, records);
}

} // namespace idemlab::db
