#include "core/values/token.h"
#include "tests/core/database/fixture.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class UpkeepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addEveryDatabase(); }

    void lostTransactionFailsUntilItIsRolledBack() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        run(ann, Verb::Begin);
        run(ann, insertKey("k"));
        QCOMPARE(run(bob, insertKey("k")), "waits");
        run.database.setHealth(StoreHealth::Down);
        run(cat, onKey(Verb::Find, "k"));
        QCOMPARE(run.failure->kind, StoreFailureKind::Unavailable);
        run.database.setHealth(StoreHealth::Up);
        for (const auto& [session, operation] : {std::pair(bob, insertKey("k")),
                                                 {ann, insertKey("j")},
                                                 {ann, {Verb::Commit}},
                                                 {ann, insertKey("j")}}) {
            QVERIFY(run(session, operation).startsWith("error"));
            QCOMPARE(run.failure->kind, StoreFailureKind::Unavailable);
        }
        QCOMPARE(run(ann, Verb::Rollback), "0");
        QCOMPARE(run.bytes(), Bench(kind).bytes());
    }

    void readOnlyStoreAllowsOnlyPlainReads() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        run(ann, insertKey("k"));
        run.database.setHealth(StoreHealth::ReadOnly);
        QCOMPARE(run(ann, onKey(Verb::Find, "k")), "1");
        for (const StoreOperation& operation :
             {insertKey("j"), finishKey("k"), onKey(Verb::FindForUpdate, "k")}) {
            QVERIFY(run(ann, operation).startsWith("error"));
            QCOMPARE(run.failure->kind, StoreFailureKind::Unavailable);
        }
    }

    void endingNoTransactionDoesNothing() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        QCOMPARE(run(ann, Verb::Commit), "0");
        QCOMPARE(run(ann, Verb::Rollback), "0");
        QCOMPARE(run.bytes(), Bench(kind).bytes());
    }

    void sweeperLeavesLockedAndLiveRows() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        run(ann, insertKey("locked", claims, 5));
        run(ann, insertKey("due now", claims, 10));
        run(ann, insertKey("never"));
        run(ann, Verb::Begin);
        run(ann, finishKey("locked"));
        QCOMPARE(run.database.sweep(10), 0);
        run(ann, Verb::Commit);
        DatabaseReport report;
        QCOMPARE(run.database.sweep(10, &report), 1);
        QCOMPARE(report.rows.size(), 1U);
        QVERIFY(!report.rows[0].committed);
        QCOMPARE(run.database.committedRows(claims).size(), 2U);
    }

    void reportFollowsARowFromInsertToCommit() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        run(bob, Verb::Begin);
        run(bob, onKey(Verb::Find, "k", {}, notes));
        run(ann, Verb::Begin);
        run(ann, insertKey("k"));
        QCOMPARE(run.report.brief, "inserted, uncommitted");
        const RowReport written = run.report.rows.at(0);
        QVERIFY(written.writer == ann && written.written && !written.committed);
        run(ann, Verb::Commit);
        const RowReport committed = run.report.rows.at(0);
        QVERIFY(committed.id == written.id && committed.committed == written.written);
        QVERIFY(!committed.writer && committed.lockedBy.empty());
        const bool readCommitted =
            kind == DatabaseKind::Postgres || kind == DatabaseKind::MariaDbReadCommitted;
        QCOMPARE(committed.staleFor, readCommitted ? std::vector<SessionId>() : std::vector{bob});
        QCOMPARE(run(bob, onKey(Verb::Find, "k")), readCommitted ? "1" : "0");
    }

    void orderOfBeginningLeavesNoTrace() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        const auto stateAfter = [&](SessionId first, SessionId second) {
            Bench run(kind);
            run(first, Verb::Begin);
            run(second, Verb::Begin);
            run(ann, insertKey("k"));
            return run.bytes();
        };
        QCOMPARE(stateAfter(ann, bob), stateAfter(bob, ann));
    }

    void renamedTokenKeepsItsLockAndItsPlaceInTheIndex() {
        QFETCH_GLOBAL(DatabaseKind, kind);
        Bench run(kind);
        run(ann, Verb::Begin);
        run(ann, insertKey(tokenText(1)));
        StateWalker walker([](NameKind, std::uint32_t name) { return name + 1; });
        run.database.walk(walker);
        QCOMPARE(walker.sortedByToken(), dialectOf(kind) == SqlDialect::MariaDb);
        QCOMPARE(run(cat, insertKey(tokenText(2))), "waits");
        QCOMPARE(run.database.blockers(cat), std::vector{bob});
    }
};

IDEMLAB_SUITE(UpkeepTest);

} // namespace idemlab::testing

#include "upkeep_test.moc"
