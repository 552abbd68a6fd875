#include "core/database/execution.h"

#include "core/database/waiting.h"

#include <algorithm>

namespace idemlab::db {
namespace {

Phrase rowCount(std::size_t count) {
    return count == 0 ? translate("Database", "no row") : translate("Database", "%n row(s)", nullptr, count);
}

bool altersOnlyNumbers(const Change& change) {
    const auto alike = [](const Value& before, const Value& after) {
        return (before.isInt() && after.isInt()) || before == after;
    };
    return change.before && change.after && std::ranges::equal(*change.before, *change.after, alike);
}

/// Says why a plain read did not show what an onlooker can see in the table.
void explainHiddenRows(const Execution& run, bool foundAny) {
    const auto wanted = [&](const std::optional<Row>& row) {
        return row && matches(*row, run.operation.where);
    };
    for (const Version& old : run.transaction.past.of(run.operation.table)) {
        const std::optional<Row>& committed = run.state.records.find(old.record)->row;
        if (old.row != committed && (wanted(old.row) || wanted(committed)) &&
            !run.transaction.writes.find(old.record)) {
            run.explain(
                {foundAny ? translate("Database", "an old version")
                          : translate("Database", "no row in its snapshot"),
                 translate(
                     "Database",
                     "The transaction still reads the snapshot from before this row was last committed.")});
            return;
        }
    }
    for (const Transaction& other : run.state.transactions) {
        for (const Version& write : other.writes.of(run.operation.table)) {
            if (&other != &run.transaction &&
                (wanted(write.row) || wanted(run.state.records.find(write.record)->row))) {
                run.explain({foundAny ? translate("Database", "the committed version")
                                      : translate("Database", "no committed row"),
                             translate("Database", "A plain read neither sees nor waits for what another "
                                                   "transaction has not committed.")});
                return;
            }
        }
    }
}

Phrase briefOf(const Execution& run) {
    const std::size_t count = run.changes.size();
    const bool committed = run.transaction.autocommit;
    const Verb verb = run.operation.verb;
    if (verb == Verb::FindForUpdate) {
        return count == 0 || committed ? rowCount(count)
                                       : translate("Database", "%n row(s), locked", nullptr, count);
    }
    if (count == 0) {
        return translate("Database", "no row matched");
    }
    if (run.inserts()) {
        return committed ? translate("Database", "inserted, committed")
                         : translate("Database", "inserted, uncommitted");
    }
    if (verb == Verb::Update) {
        return committed ? translate("Database", "%n row(s) updated, committed", nullptr, count)
                         : translate("Database", "%n row(s) updated, uncommitted", nullptr, count);
    }
    return committed ? translate("Database", "%n row(s) deleted, committed", nullptr, count)
                     : translate("Database", "%n row(s) deleted, uncommitted", nullptr, count);
}

} // namespace

void explain(DatabaseReport* report, const Explanation& explanation) {
    if (report) {
        report->brief = explanation.brief;
        report->reason = explanation.reason;
    }
}

StoreResult refuse(DatabaseReport* report, const Refusal& refusal) {
    if (report) {
        report->brief = refusal.message;
        report->reason = refusal.reason;
    }
    return {.failure = StoreFailure{refusal.kind, std::string(refusal.code), std::string(refusal.message)}};
}

bool Execution::inserts() const {
    return operation.verb == Verb::Insert || operation.verb == Verb::InsertOrIgnore;
}

Access Execution::keyIn(IndexId index, const Row& row) const {
    return accessByKey(*state.schema, operation.table, index, row);
}

Change Execution::changeOf(RecordId record, const Row* before) const {
    Change change{record, before};
    if (inserts() || operation.verb == Verb::Update) {
        change.after = before ? *before : Row(table().columns.size());
        for (const Cell& cell : operation.values) {
            (*change.after)[cell.column] = cell.value;
        }
    }
    return change;
}

const Change& Execution::addRow() {
    if (!transaction.resumeAt) {
        transaction.resumeAt = Entry{state.addRecord(operation.table)};
    }
    return changes.emplace_back(changeOf(transaction.resumeAt->record, nullptr));
}

void Execution::advanceTo(const Entry& entry) const {
    if (!transaction.resumeAt || transaction.resumeAt->precedes(entry)) {
        transaction.resumeAt = entry;
    }
}

bool Execution::moves(const Change& change, IndexId index) const {
    const auto differs = [&](std::size_t column) {
        return (*change.before)[column] != (*change.after)[column];
    };
    return !change.before || !change.after ||
           (index && std::ranges::any_of(table().indexes[*index].columns, differs));
}

std::optional<RecordId> Execution::duplicateOf(const Access& key, RecordId record) const {
    if (!key.unique) {
        return std::nullopt;
    }
    for (const Version* committed : state.candidates(transaction, key)) {
        const Row* row = transaction.latest(*committed);
        if (row && key.covers(*row) && committed->record != record) {
            return committed->record;
        }
    }
    for (const Change& change : changes) {
        if (change.after && key.covers(*change.after) && change.record != record) {
            return change.record;
        }
    }
    return std::nullopt;
}

StoreResult Execution::readSnapshot() const {
    StoreResult result;
    for (const Version* committed : state.candidates(transaction, access())) {
        const Row* row = transaction.visible(*committed);
        if (row && matches(*row, operation.where)) {
            result.rows.push_back(*row);
        }
    }
    if (report) {
        explain({rowCount(result.rows.size())});
        explainHiddenRows(*this, !result.rows.empty());
    }
    return result;
}

StoreResult Execution::finish() {
    if (report) {
        explain({briefOf(*this)});
    }
    std::ranges::sort(changes, {}, &Change::record);
    StoreResult result;
    if (operation.verb == Verb::FindForUpdate) {
        for (const Change& change : changes) {
            result.rows.push_back(*change.before);
        }
        return result;
    }
    result.matched = std::ssize(changes);
    // Only PostgreSQL makes a new version of a row that an update leaves as it was.
    if (dialectOf(state.kind) != SqlDialect::Postgres) {
        result.hingesOnNumbers = std::ranges::any_of(changes, altersOnlyNumbers);
        std::erase_if(changes, [](const Change& change) { return !change.altersRow(); });
    }
    for (Change& change : changes) {
        transaction.writes.slot(change.record) = std::move(change.after);
        if (report) {
            report->rows.push_back({change.record.table, change.record.number});
        }
    }
    if (report) {
        report->affected =
            dialectOf(state.kind) == SqlDialect::MariaDb ? std::ssize(changes) : result.matched;
    }
    return result;
}

bool Execution::lock(const Entry& entry, Modes wanted, const Explanation& whyWait) const {
    if (acquire(state, transaction, entry, wanted)) {
        return true;
    }
    explain(whyWait);
    return false;
}

} // namespace idemlab::db
