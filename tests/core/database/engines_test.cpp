#include "tests/core/database/fixture.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class EnginesTest : public QObject {
    Q_OBJECT

    /// The tutorial's handler in two transactions: both lock an absent key, and both insert it.
    static QStringList raceForAbsentKey(Bench& run) {
        for (const SessionId session : {ann, bob}) {
            run(session, Verb::Begin);
            run(session, onKey(Verb::FindForUpdate, "k", {}, notes));
        }
        return {run(ann, insertKey("k", notes)), run(bob, insertKey("k", notes))};
    }

private Q_SLOTS:
    void postgresLocksNothingForAnAbsentKey() {
        Bench run(DatabaseKind::Postgres);
        QCOMPARE(raceForAbsentKey(run), QStringList({"1", "1"}));
        run(cat, onKey(Verb::FindForUpdate, "j"));
        QCOMPARE(run.report.brief, "no row, no lock");
    }

    void serializablePostgresFailsTheSecondCommit() {
        Bench run(DatabaseKind::PostgresSerializable);
        QCOMPARE(raceForAbsentKey(run), QStringList({"1", "1"}));
        QCOMPARE(run(ann, Verb::Commit), "0");
        QCOMPARE(run(bob, Verb::Commit), "error 40001");
        QCOMPARE(run.database.committedRows(notes).size(), 1U);
    }

    void mariaDbDeadlocksInASharedGap() {
        Bench run(DatabaseKind::MariaDb);
        QCOMPARE(raceForAbsentKey(run), QStringList({"waits", "error 1213"}));
        QCOMPARE(run.report.deadlockVictims, std::vector{bob});
        QCOMPARE(run.database.transactionState(bob), TransactionState::None);
        QCOMPARE(run(ann, insertKey("k", notes)), "1");
    }

    void sqliteRefusesAReaderThatWantsToWrite() {
        Bench run(DatabaseKind::Sqlite);
        QCOMPARE(raceForAbsentKey(run), QStringList({"1", "error 5"}));
        run(ann, Verb::Commit);
        QCOMPARE(run(bob, insertKey("k", notes)), "error 517");
    }

    void lighterWaiterIsTheVictimAndHearsOfItLater() {
        Bench run(DatabaseKind::MariaDb);
        run(cat, insertKey("k"));
        run(ann, Verb::Begin);
        QCOMPARE(run(ann, insertKey("k")), "error 1062");
        QCOMPARE(run(bob, finishKey("k")), "waits");
        QCOMPARE(run(ann, finishKey("k")), "1");
        QCOMPARE(run.report.deadlockVictims, std::vector{bob});
        QVERIFY(run.database.blockers(bob).empty());
        QCOMPARE(run(bob, finishKey("k")), "error 1213");
    }

    void postgresErrorAbortsTheTransactionAndFreesItsLocks() {
        Bench run(DatabaseKind::Postgres);
        run(ann, Verb::Begin);
        run(ann, insertKey("k"));
        QCOMPARE(run(bob, insertKey("k")), "waits");
        QCOMPARE(run(ann, insertKey("k")), "error 23505");
        QCOMPARE(run(bob, insertKey("k")), "1");
        QCOMPARE(run(ann, onKey(Verb::Find, "k")), "error 25P02");
        QCOMPARE(run.failure->kind, StoreFailureKind::Other);
        QCOMPARE(run(ann, Verb::Commit), "0");
        QCOMPARE(run.report.brief, "rolled back");
    }

    void mariaDbLocksEveryRowThatAnIndexPrefixCovers() {
        Bench run(DatabaseKind::MariaDbReadCommitted);
        run(cat, insertKey("j"));
        run(cat, insertKey("k"));
        run(ann, Verb::Begin);
        QCOMPARE(run(ann, {Verb::FindForUpdate, claims, {{column::account, "acme"}, {column::expires, 1}}}),
                 "0");
        QCOMPARE(run(bob, finishKey("j")), "waits");
        QCOMPARE(run(cat, insertKey("m", notes)), "1");
    }

    void nullsAreDistinctInAUniqueIndex_data() { addEveryDatabase(); }
    void nullsAreDistinctInAUniqueIndex() {
        QFETCH(DatabaseKind, kind);
        Bench run(kind);
        QCOMPARE(run(ann, insertKey({})), "1");
        QCOMPARE(run(ann, insertKey({})), "1");
        QCOMPARE(run(ann, onKey(Verb::FindForUpdate, {})), "2");
        run(ann, onKey(Verb::Update, {}, {{column::key, "k"}}));
        QCOMPARE(run.failure->kind, StoreFailureKind::UniqueViolation);
        QCOMPARE(run(ann, onKey(Verb::Find, "k")), "0");
    }

    void updatedKeyIsFreeOnlyAfterTheCommit_data() { addEveryDatabase(); }
    void updatedKeyIsFreeOnlyAfterTheCommit() {
        QFETCH(DatabaseKind, kind);
        Bench run(kind);
        run(ann, insertKey("j"));
        run(ann, Verb::Begin);
        QCOMPARE(run(ann, onKey(Verb::Update, "j", {{column::key, "k"}})), "1");
        QCOMPARE(run(bob, insertKey("j")), "waits");
        QCOMPARE(run.database.blockers(bob), std::vector{ann});
        run(ann, Verb::Commit);
        QCOMPARE(run(bob, insertKey("j")), "1");
        run(bob, insertKey("k"));
        QCOMPARE(run.failure->kind, StoreFailureKind::UniqueViolation);
    }

    void updateCountsRowsThatItLeavesAlone_data() { addEveryDatabase(); }
    void updateCountsRowsThatItLeavesAlone() {
        QFETCH(DatabaseKind, kind);
        Bench run(kind);
        run(ann, insertKey("k"));
        run(ann, finishKey("k"));
        QCOMPARE(run(ann, finishKey("k")), "1");
    }
};

IDEMLAB_SUITE(EnginesTest);

} // namespace idemlab::testing

#include "engines_test.moc"
