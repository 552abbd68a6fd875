#include "core/values/token.h"
#include "tests/core/database/fixture.h"
#include "tests/support/testing.h"

#include <map>
#include <random>
#include <set>

namespace idemlab::testing {
namespace {

/// Three sessions that issue random statements, and keep what the reports say of each row.
class Traffic {
public:
    Traffic(DatabaseKind kind, unsigned seed) : run(kind), random_(seed) {}

    /// False if every session waits, which is a deadlock that nobody broke.
    bool step() {
        std::vector<SessionId> free{ann, bob, cat};
        std::erase_if(free, [&](SessionId session) { return !run.database.blockers(session).empty(); });
        if (free.empty()) {
            return false;
        }
        const SessionId session = free[below(free.size())];
        const auto waiting = pending_.try_emplace(session, randomOperation()).first;
        if (run(session, waiting->second) != "waits") {
            pending_.erase(waiting);
        }
        follow(run.report);
        return true;
    }

    void disconnectAll() {
        for (const SessionId session : {ann, bob, cat}) {
            DatabaseReport report;
            run.database.disconnect(session, &report);
            follow(report);
        }
    }

    [[nodiscard]] std::vector<Row> reportedRows(std::size_t table) const {
        std::vector<Row> rows;
        for (const auto& [id, row] : reported) {
            if (row.table == table && row.committed) {
                rows.push_back(*row.committed);
            }
        }
        return rows;
    }

    Bench run;
    std::map<std::int64_t, RowReport> reported;

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    Value randomKey() { return std::array<Value, 4>{tokenText(0), tokenText(1), tokenText(1), {}}[below(4)]; }

    StoreOperation randomOperation() {
        const Verb verb = allOf<Verb>()[below(allOf<Verb>().size())];
        const std::size_t table = below(3) == 0 ? notes : claims;
        StoreOperation operation = verb == Verb::Insert || verb == Verb::InsertOrIgnore
                                       ? insertKey(randomKey(), table)
                                       : onKey(verb, randomKey(), {}, table);
        operation.verb = verb;
        if (verb == Verb::Update) {
            operation.values = {{below(2) == 0 ? column::key : column::state, randomKey()}};
        }
        if (!operation.where.empty() && below(3) == 0) {
            operation.where.erase(operation.where.begin() + below(2));
        }
        return operation;
    }

    void follow(const DatabaseReport& report) {
        for (const RowReport& row : report.rows) {
            reported[row.id] = row;
        }
    }

    std::mt19937 random_;
    std::map<SessionId, StoreOperation> pending_;
};

bool keysAreUnique(const std::vector<Row>& rows) {
    std::set<std::string> keys;
    return std::ranges::all_of(rows, [&](const Row& row) {
        return row[column::key].isNull() || keys.insert(row[column::key].asString()).second;
    });
}

/// Asks a copy, after renaming the keys that are tokens as the search does.
bool indexesFindWhatAScanFinds(Database database, unsigned seed) {
    StateWalker walker(
        [&](NameKind kind, std::uint32_t name) { return kind == NameKind::Token ? name + seed : name; });
    database.walk(walker);
    const std::vector<Row> rows = database.committedRows(claims);
    return std::ranges::all_of(rows, [&](const Row& row) {
        const auto agree = [&](const StoreOperation& find) {
            std::vector<Row> scanned = rows;
            std::erase_if(scanned, [&](const Row& other) { return !matches(other, find.where); });
            return database.execute(SessionId{}, find).value().rows == scanned;
        };
        return agree(onKey(Verb::Find, row[column::key])) &&
               agree({Verb::Find, claims, {{column::state, row[column::state]}}});
    });
}

Bench withRowsOf(const Database& database, DatabaseKind kind) {
    Bench fresh(kind);
    for (const std::size_t table : {claims, notes}) {
        for (const Row& row : database.committedRows(table)) {
            fresh(ann, {Verb::Insert, table, {}, {{0, row[0]}, {1, row[1]}, {2, row[2]}}});
        }
    }
    return fresh;
}

} // namespace

class RandomTrafficTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void trafficKeepsKeysUniqueAndLeavesOnlyRowsBehind_data() { addEveryDatabase(); }
    void trafficKeepsKeysUniqueAndLeavesOnlyRowsBehind() {
        QFETCH(DatabaseKind, kind);
        for (unsigned seed = 0; seed < 60; ++seed) {
            const QByteArray where = "seed " + QByteArray::number(seed);
            Traffic traffic(kind, seed);
            const Database& database = traffic.run.database;
            for (int i = 0; i < 80; ++i) {
                QVERIFY2(traffic.step(), where);
                QVERIFY2(keysAreUnique(database.committedRows(claims)), where);
                QVERIFY2(traffic.reportedRows(claims) == database.committedRows(claims), where);
                QVERIFY2(indexesFindWhatAScanFinds(database, seed), where);
            }
            traffic.disconnectAll();
            for (const auto& [id, row] : traffic.reported) {
                QVERIFY2(!row.writer && row.lockedBy.empty() && row.staleFor.empty(), where);
            }
            QVERIFY2(traffic.run.bytes() == withRowsOf(database, kind).bytes(), where);
        }
    }
};

IDEMLAB_SUITE(RandomTrafficTest);

} // namespace idemlab::testing

#include "random_traffic_test.moc"
