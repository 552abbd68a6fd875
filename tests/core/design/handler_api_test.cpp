#include "core/values/json.h"
#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class HandlerApiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void baselinesClaimChargeAndAnswer() {
        for (const char* name : {"baselines/claim_first.php", "baselines/lease.php"}) {
            SKIP_WITHOUT(sharedPath(name));
            RunningDesign run(*readTextFile(sharedPath(name)));
            QCOMPARE(run.needs<StoreOperation>().verb, Verb::InsertOrIgnore);
            run.supply(StoreResult{.matched = 1});
            QVERIFY(std::holds_alternative<ProviderExecute>(run.worker.need()));
            run.supply(Response{200, "paid"});
            QCOMPARE(run.needs<StoreOperation>().verb, Verb::Update);
            run.supply(StoreResult{.matched = 1});
            QCOMPARE(run.outcome(), "paid");
            QVERIFY(!run.host.inspected);
        }
    }

    void requestShowsEachOfItsParts() {
        const RunningDesign run(
            designWith(R"(return respond(201, "$request->account|$request->endpoint|$request->key|)"
                       R"($request->method|$request->path|{$request->body['amount']}|$request->rawBody");)"));
        QCOMPARE(run.outcome(), R"(acme|POST /api/v1/charges|k1|POST|/api/v1/charges|5000|{"amount":5000})");
        QCOMPARE(run.needs<Answer>().response.status, 201);
    }

    void parametersAreSuppliedByTypeInAnyOrder() {
        const RunningDesign run("<?php function handle(Provider $p, Request $r) { return $p->execute(key: "
                                "$r->key, request: $r); }");
        QCOMPARE(run.needs<ProviderExecute>().key, "k1");
    }

    void findGivesTheOldestRowByColumnName() {
        RunningDesign run(
            designWith("return replay(200, $store->find('records', ['n' => '7', 'key' => null]));"));
        QCOMPARE(run.needs<StoreOperation>(), (StoreOperation{Verb::Find, 0, {{0, {}}, {1, 7}}}));
        QCOMPARE(run.worker.line(), 2);
        run.supply(StoreResult{{{"a", 7, {}}, {"b", 7, {}}}});
        QCOMPARE(run.needs<Answer>().response, (Response{200, R"({"key":"a","n":7,"note":null})", true}));
    }

    void eachStoreFailureIsItsOwnStoreError() {
        const std::string source =
            designWith("try { $store->commit(); } catch (StoreError $e) { return respond(503, $e::class); }");
        int kind = 0;
        for (const std::string name :
             {"UniqueViolation", "TransactionConflict", "StoreUnavailable", "StoreError"}) {
            RunningDesign run(source);
            run.supply(StoreResult{.failure = StoreFailure{static_cast<StoreFailureKind>(kind++)}});
            QCOMPARE(run.outcome(), "Idemlab\\" + name);
        }
    }

    void finallyRunsItsStepsAfterAProviderTimeout() {
        RunningDesign run(
            designWith("try {\nreturn $provider->execute($request); } finally { $store->rollback(); }"));
        run.supply(ProviderTimeout{});
        QCOMPARE(run.needs<StoreOperation>().verb, Verb::Rollback);
        run.supply(StoreResult{});
        QVERIFY(run.outcome().starts_with("test.php:3: uncaught ProviderTimeout"));
    }

    void uncaughtExceptionLeaksNothingToTheClient() {
        const RunningDesign run(designWith("throw new RuntimeException('secret');"));
        QCOMPARE(run.outcome(), "test.php:2: uncaught RuntimeException: secret");
        QCOMPARE(run.needs<Answer>().response.status, 500);
        QVERIFY(run.needs<Answer>().response.body.find("secret") == std::string::npos);
    }

    void unknownTableOrColumnSuggestsTheNearest() {
        QVERIFY(RunningDesign(designWith("$store->find('record', []);")).outcome().ends_with("'records'?"));
        QVERIFY(RunningDesign(designWith("$store->insert('records', ['nots' => 1]);"))
                    .outcome()
                    .ends_with("'note'?"));
    }

    void memorySleepAndLookupGoToTheDriver() {
        RunningDesign run(designWith("$memory->set('a', [now()]); sleep(2); $seen = $memory->get('a');"
                                     "return $provider->lookup('p') ?? respond(404, $seen);"));
        QVERIFY(run.design->usesMemory && run.design->readsClock && run.design->sleeps);
        const Value kept = run.needs<MemorySet>().value;
        run.supply(Value());
        QCOMPARE(run.needs<Sleep>().seconds, 2);
        run.supply(Value());
        QCOMPARE(run.needs<MemoryGet>().name, "a");
        run.supply(kept);
        QCOMPARE(run.needs<ProviderLookup>().key, "p");
        run.supply(Value());
        QCOMPARE(run.outcome(), "[1000]");
    }

    void warningNamesItsLineAndTheDesignGoesOn() {
        const RunningDesign run(
            designWith("\ninfo('seen', ['card' => $request->body['card']]); return respond(204);"));
        QCOMPARE(run.host.warnings, (decltype(run.host.warnings){{3, "Undefined array key \"card\""}}));
        QCOMPARE(writeJson(run.host.logs.at(0).second), R"({"card":null})");
        QCOMPARE(run.needs<Answer>().response.status, 204);
        QVERIFY(!run.design->usesMemory && !run.design->readsClock && !run.design->sleeps);
    }

    void loggedRequestShowsItsBody() {
        const RunningDesign run(designWith("info('seen', ['all' => [$request]]); return respond(204);"));
        const Value& logged = run.host.logs.at(0).second["all"]["0"];
        QCOMPARE(logged.asObject().properties.find("body")->asArray(), (Array{{"amount", 5000}}));
    }

    void memoryRefusesARequestThatWouldOutliveItsWorker() {
        QVERIFY(RunningDesign(designWith("$memory->set('a', [$request]);"))
                    .outcome()
                    .find("fingerprint($request)") != std::string::npos);
    }

    void copyOfAWorkerGoesItsOwnWay() {
        RunningDesign run(designWith("$all = ['x']; $all[] = $memory->get('a'); return respond(200, $all);"));
        Worker copy = run.worker;
        copy.resume(Value(1), run.host);
        run.supply(Value(2));
        QCOMPARE(std::get<Answer>(copy.need()).response.body, R"(["x",1])");
        QCOMPARE(run.outcome(), R"(["x",2])");
    }

    void variablesAreThoseOfThePausedFunction() {
        const RunningDesign run(designWith("wait(['a' => 1.0, 'b' => [true]]);",
                                           "function wait($id) { $n = 'x'; sleep(1); $later = 1; }"));
        QCOMPARE(run.worker.variables(),
                 (std::vector<Variable>{{"$id", "['a' => 1.0, 'b' => [true]]"}, {"$n", "'x'"}}));
    }
};

IDEMLAB_SUITE(HandlerApiTest);

} // namespace idemlab::testing

#include "handler_api_test.moc"
