#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/json.h"
#include "tests/programs/php/lockstep.h"
#include "tests/programs/php/real_databases.h"
#include "tests/support/server/server_process.h"
#include "tests/support/testing.h"

#include <deque>
#include <random>

namespace idemlab::testing {
namespace {

template <typename Choice>
Choice pick(std::mt19937& random, std::initializer_list<Choice> choices) {
    return choices.begin()[random() % choices.size()];
}

Array randomCells(std::mt19937& random) {
    const Array all{{"key", pick<Value>(random, {"a", "A", "a ", "é", "e", "x'; --\\?", 7, "07", {}})},
                    {"order", pick<Value>(random, {1, 1, 1, "1", true, std::int64_t{1} << 62, 5, {}, 1.5})},
                    {"Note", pick<Value>(random, {"", "n", {}})}};
    Array some;
    for (const auto& [column, value] : all) {
        if (random() % 3 != 0) {
            some.set(column, value);
        }
    }
    return some;
}

Attempt randomStatements(std::mt19937& random) {
    Array statements;
    for (int i = 0; i < 12; ++i) {
        const Value verb = pick(random, {"find", "lock", "insert", "insert", "ignore", "ignore", "update",
                                         "delete", "begin", "commit", "rollback"});
        statements.append(Array{{0, verb}, {1, randomCells(random)}, {2, randomCells(random)}});
    }
    return {.body = writeJson(Array{{"statements", statements}})};
}

/// Whether the simulator makes this many charges when two requests with one key race.
bool simulatorCharges(const Design& design, DatabaseKind kind, int charges) {
    Scenario scenario = loadScenario("concurrent-first-use").value().scenario;
    scenario.database = kind;
    Expectation expect;
    expect.effects = {{Operation::Charge, charges}};
    return unmetExpectations(expect, simulate(scenario, design).value()).empty();
}

} // namespace

class RealDatabaseTest : public QObject {
    Q_OBJECT

    std::optional<RealDatabases> databases_;

    /// The provider is the barrier: it answers neither worker until both have called it.
    void verifyChargesTwice(const char* design, DatabaseKind kind) {
        const ExportedApp app(design);
        const QStringList database = databases_->create(kind);
        std::array workers{PhpWorker(app, database), PhpWorker(app, database)};
        for (PhpWorker& worker : workers) {
            worker.send({});
            QVERIFY(worker.next()["execute"].isString());
        }
        CountingProvider provider;
        for (PhpWorker& worker : workers) {
            worker.reply(provider.execute(""));
            QCOMPARE(worker.next()["status"], Value(200));
        }
        QVERIFY(simulatorCharges(*app.design, kind, provider.charges));
    }

private Q_SLOTS:
    void initTestCase() { databases_.emplace(); }
    void cleanupTestCase() { databases_.reset(); }

    void builtInDesignsDoTheSameInPhp() {
        for (const DatabaseKind kind : realDatabaseKinds) {
            for (unsigned seed = 0; const BuiltIn& design : builtInDesigns()) {
                const ExportedApp app(design.name);
                Lockstep both(app, kind, databases_->create(kind));
                std::mt19937 random(++seed);
                Attempt attempt;
                for (int i = 0; i < 40 && !QTest::currentTestFailed(); ++i) {
                    attempt.key = pick<std::optional<std::string>>(
                        random, {"k1", "k1", "k1", "K1", "k1 ", std::nullopt});
                    attempt.account = pick(random, {"acme", "acme", "acme", "globex"});
                    attempt.body = pick(random, {R"({"amount":1,"n":1.0})", R"({ "n":1, "amount":1 })",
                                                 R"({"amount":1,"n":1.0})", R"({"amount":2})"});
                    attempt.now += pick(random, {0, 1, 1, 30, 3600, 86'400});
                    both.sweep(attempt.now);
                    both.request(attempt, pick(random, {200, 200, 402, 400, 0, 0}));
                }
                both.compareRows();
                QVERIFY2(!QTest::currentTestFailed(),
                         (design.name + " on " + std::string(nameOf(kind))).c_str());
            }
        }
    }

    void randomStatementsGiveWhatTheModelGives() {
        const ExportedApp app(pathText(sourcePath("tests/programs/php/statements.php")));
        for (const DatabaseKind kind : allOf<DatabaseKind>()) {
            Lockstep both(app, kind, databases_->create(kind));
            for (unsigned seed = 0; seed < 60; ++seed) {
                std::mt19937 random(seed);
                both.request(randomStatements(random));
                both.sweep(pick(random, {0, 1, 1, 1, 2}));
                QVERIFY2(!QTest::currentTestFailed(),
                         (std::string(nameOf(kind)) + ", seed " + std::to_string(seed)).c_str());
            }
            both.compareRows();
        }
    }

    void rowLockChargesTwiceOnPostgresAsTheSimulatorSays() {
        verifyChargesTwice("row-lock", DatabaseKind::Postgres);
    }

    void checkThenActChargesTwiceEverywhere() {
        for (const DatabaseKind kind : realDatabaseKinds) {
            verifyChargesTwice("check-then-act", kind);
        }
    }

    // They also race to create the tables. The winner is held at the provider until all others have answered.
    void referenceChargesOnceInABurst() {
        const ExportedApp app("reference");
        for (const DatabaseKind kind : realDatabaseKinds) {
            const QStringList database = databases_->create(kind);
            std::deque<PhpWorker> workers;
            while (workers.size() < 6) {
                workers.emplace_back(app, database);
            }
            std::ranges::for_each(workers, [](PhpWorker& worker) { worker.send({}); });
            CountingProvider provider;
            PhpWorker* winner = nullptr;
            for (PhpWorker& worker : workers) {
                const Value message = worker.next();
                QVERIFY2(message["execute"].isString() ? !std::exchange(winner, &worker)
                                                       : message["status"] == Value(409),
                         writeJson(message).c_str());
            }
            QVERIFY(winner);
            winner->reply(provider.execute(""));
            const Value first = winner->next();
            const Value retry = workers[0].answer({}, provider);
            QCOMPARE(retry["body"], first["body"]);
            QCOMPARE(retry["replayed"], Value(true));
            QCOMPARE(provider.charges, 1);
            QVERIFY(simulatorCharges(*app.design, kind, 1));
        }
    }

    void referenceChargesOnceWhenItsWorkerIsKilledAfterTheCharge() {
        const ExportedApp app("reference");
        for (const DatabaseKind kind : realDatabaseKinds) {
            const ServerProcess provider({"--design", "no-key"});
            const QStringList variables = databases_->create(kind)
                                          << QString::fromStdString("PROVIDER_URL=" + provider.url());
            provider.arm(R"({"fault":"hold","at":"after-effect"})");
            {
                PhpWorker doomed(app, variables);
                doomed.send({});
                QTRY_COMPARE_WITH_TIMEOUT(provider.charges(), 1, 60'000);
            }
            provider.release();
            PhpWorker survivor(app, variables);
            Attempt retry;
            survivor.send(retry);
            QCOMPARE(survivor.next()["status"], Value(409));
            retry.now += 31;
            survivor.send(retry);
            QCOMPARE(survivor.next()["status"], Value(200));
            QCOMPARE(provider.charges(), 1);
        }
    }

    void nothingIsChargedWhileTheStoreIsDown() {
        const ExportedApp app("reference");
        for (const QString dsn :
             {"pgsql:host=%1/none", "mysql:unix_socket=%1/none", "sqlite:%1/none/records"}) {
            CountingProvider provider;
            QCOMPARE(PhpWorker(app, {"DATABASE_DSN=" + dsn.arg(app.path())}).answer({}, provider)["status"],
                     Value(503));
            QCOMPARE(provider.charges, 0);
        }
    }

    void keyThatADatabaseWouldCutShortIsRefused() {
        const ExportedApp app("reference");
        for (const auto& [kind, key] : {std::pair{DatabaseKind::MariaDb, std::string(2000, 'k')},
                                        {DatabaseKind::Postgres, std::string("k\0x", 3)}}) {
            CountingProvider provider;
            QCOMPARE(PhpWorker(app, databases_->create(kind)).answer({key}, provider)["status"], Value(503));
            QCOMPARE(provider.charges, 0);
        }
    }

    void tableOfAnotherSchemaOrANewerFormatIsLeftAlone() {
        const ExportedApp plain("row-lock");
        for (const DatabaseKind kind : realDatabaseKinds) {
            const QStringList database = databases_->create(kind);
            CountingProvider provider;
            QCOMPARE(PhpWorker(plain, database).answer({}, provider)["status"], Value(200));
            QCOMPARE(PhpWorker(ExportedApp("row-lock-unique"), database).answer({"k2"}, provider)["status"],
                     Value(500));
            querySql(database, "UPDATE _idemlab_tables SET format = 2");
            QCOMPARE(PhpWorker(plain, database).answer({"k2"}, provider)["status"], Value(500));
            QCOMPARE(provider.charges, 1);
        }
    }
};

IDEMLAB_SUITE(RealDatabaseTest);

} // namespace idemlab::testing

#include "database_test.moc"
