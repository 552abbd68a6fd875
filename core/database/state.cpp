#include "core/database/state.h"

#include "core/database/waiting.h"

#include <algorithm>

namespace idemlab::db {
namespace {

const Row* rowIn(const Version& version) {
    return version.row ? &*version.row : nullptr;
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
    return record;
}

void State::publish(const Versions& writes, DatabaseReport* report) {
    for (const Version& write : writes) {
        std::optional<Row>& committed = records.slot(write.record);
        for (Transaction& reader : transactions) {
            if (reader.hasSnapshot && &reader.writes != &writes && !reader.past.find(write.record)) {
                reader.past.slot(write.record) = committed;
            }
        }
        committed = write.row;
        dependencies.forgetReadsOf(write.record);
        if (report) {
            report->rows.push_back({write.record.table, write.record.number});
        }
    }
}

void State::release(Transaction& transaction) {
    std::erase_if(queue, [&](const Wait& wait) { return wait.session == transaction.session; });
    dependencies.abandon(transaction.session);
    transaction = {transaction.session, transaction.autocommit, transaction.status};
    grantWaiting(*this);
}

void State::forgetDeadRecords() {
    const auto needed = [&](RecordId record) {
        return std::ranges::any_of(transactions, [&](const Transaction& user) {
            return user.past.find(record) || user.writes.find(record) || user.locks.on(record) ||
                   (user.resumeAt && user.resumeAt->record == record);
        });
    };
    records.eraseIf([&](const Version& version) { return !version.row && !needed(version.record); });
}

void State::sortTransactions() {
    if (transactions.size() < 2) {
        return;
    }
    std::ranges::stable_sort(transactions, {}, [&](const Transaction& one) {
        const auto place = std::ranges::find(queue, one.session, &Wait::session) - queue.begin();
        return std::tuple(place, one.status, one.autocommit, one.hasSnapshot, one.outdated,
                          std::ranges::distance(one.locks), std::ranges::distance(one.past),
                          one.writes.empty() ? RecordId() : one.writes.begin()->record);
    });
    if (kind == DatabaseKind::PostgresSerializable) {
        std::vector<SessionId> sessions(transactions.size());
        std::ranges::transform(transactions, sessions.begin(), &Transaction::session);
        dependencies.order(sessions);
    }
}

void State::walk(StateWalker& walker) {
    if (dialectOf(kind) == SqlDialect::MariaDb) {
        declareIndexOrder(*this, walker);
    }
    walker(health, transactions.size(), queue.size());
    records.walk(walker, records);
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
