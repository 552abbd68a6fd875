#include "core/export/json/json_trace.h"
#include "core/server/live_trace.h"
#include "core/trace/playback.h"
#include "tests/support/server/thread_server.h"
#include "tests/support/testing.h"

namespace idemlab::live {

using namespace testing;

class InspectionTest : public QObject {
    Q_OBJECT

    static std::vector<Event> eventsOf(const ApiClient& server, std::int64_t after = 0) {
        return readJsonEvents(
                   writeJson(server.get("/_idemlab/trace?after=" + std::to_string(after))["events"]))
            .value();
    }

private Q_SLOTS:
    void theTracePlaysBackToWhatHappened() {
        const ThreadServer server("row-lock");
        server.arm(R"({"fault":"hold","at":"after-effect"})");
        auto first = server.chargeLater("k");
        QTRY_COMPARE(server.held(), 1);
        Trace trace{.events = eventsOf(server)};
        QCOMPARE(finalSnapshot(trace).rows.begin()->second.writer, "c1.1");
        QVERIFY(!finalSnapshot(trace).rows.begin()->second.committed);
        server.release();
        first.wait();
        server.charge("k");

        std::ranges::move(eventsOf(server, std::ssize(trace.events)), std::back_inserter(trace.events));
        QVERIFY(trace.events == eventsOf(server));
        const Snapshot end = finalSnapshot(trace);
        QCOMPARE(end.performed.at(Operation::Charge).count, 1);
        QCOMPARE(end.attempts.at(1).name, "c1.2");
        QVERIFY(end.attempts.at(1).answer->replayed);
        QVERIFY(end.rows.begin()->second.committed && end.rows.begin()->second.writer.empty());
    }

    void theTraceIsBoundedAndTheLedgerIsPaged() {
        const ThreadServer server("no-key");
        server.arm(R"({"fault":"provider-timeout","times":900})");
        for (int i = 0; i < 9; ++i) {
            std::ignore = sendTogether(std::vector(100, server.chargeRequest("k")));
        }
        QCOMPARE(server.get("/_idemlab/trace?after=4400")["last"], Value(900 * 5));
        QCOMPARE(server.get("/_idemlab/trace")["events"].asArray().size(), maxBufferedEvents);
        const Value page = server.get("/_idemlab/ledger?key=k&after=897&limit=2");
        QCOMPARE(page["counts"]["charge"], Value(900));
        QCOMPARE(page["effects"]["1"]["number"], Value(899));
        QCOMPARE(page["has_more"], Value(true));
    }

    void aPageOfLargeRecordsEndsEarlyAndTheNextGoesOn() {
        const ThreadServer server(R"(<?php
            function schema(): array { return ['t' => ['columns' => ['note' => 'text']]]; }
            function handle(Store $store): Response {
                for ($i = 0; $i < 3; $i++) { $store->insert('t', ['note' => str_repeat('x', 4 << 20)]); }
                return respond(200);
            })");
        QCOMPARE(server.charge("k").status, 200);
        const Value first = server.get("/_idemlab/records");
        QCOMPARE(first["tables"]["t"].asArray().size(), 2U);
        QCOMPARE(first["has_more"], Value(true));
        const Value rest = server.get("/_idemlab/records?before=2");
        QCOMPARE(rest["tables"]["t"]["0"]["_idemlab_id"], Value(1));
        QCOMPARE(rest["has_more"], Value(false));
    }

    void aTraceOfLargeEventsStillFitsInOneReply() {
        const ThreadServer server(R"(<?php
            function schema(): array { return ['t' => ['columns' => ['note' => 'text']]]; }
            function handle(Store $store): Response {
                $store->begin();
                for ($i = 0; $i < 90; $i++) { $store->insert('t', []); }
                for ($i = 0; $i < 100; $i++) { $store->update('t', [], ['note' => str_repeat('x', 2000)]); }
                return respond(200);
            })");
        QCOMPARE(server.charge("k").status, 200);
        const std::vector<Event> events = eventsOf(server);
        QVERIFY(events.size() > 10 && events.size() < 100);
        QCOMPARE(events.back().response->status, 200);
    }

    void noTokenOrCardNumberIsKeptWhateverTheDesignDoes() {
        ThreadServer server(R"(<?php
            function schema(): array {
                return ['t' => ['columns' => ['key' => 'text', 'raw' => 'text', 'json' => 'text', 'n' => 'int']]];
            }
            function handle(Request $request, Store $store, Provider $provider): Response {
                $card = $request->body['card'];
                $id = ['key' => $request->key, 'n' => (int) $card];
                info("paying with $card", ['body' => $request->body, 'raw' => $request->rawBody]);
                if ($row = $store->find('t', $id)) {
                    return replay(200, $row['raw'] === $request->rawBody && $row['n'] === (int) $card ? 'same' : 'other');
                }
                $store->insert('t', $id + ['raw' => $request->rawBody, 'json' => json_encode($request->body)]);
                $provider->execute($request, "pay-$card");
                throw new Exception("failed for $card");
            })");
        const std::string card = "4242424242424242";
        const std::string token = "sk_test_secret";
        const HttpHeaders headers{{"Authorization", "Bearer " + token}, {"Idempotency-Key", card}};
        for (const char* expected : {"", "same"}) {
            const ApiReply reply =
                server.call("POST", "/api/v1/charges", headers,
                            writeJson(Array{{"amount", 1}, {"currency", "USD"}, {"card", card}}));
            QCOMPARE(reply.replayed() ? reply.body : "", expected);
        }
        server.call("POST", "/v1/charges", {headers[0]},
                    "amount=1&currency=usd&description=" + card + "&card=" + card);
        server.call("DELETE", "/api/v1/cards/" + card + "/x", headers);
        QCOMPARE(server.charges(card), 1);

        std::string kept;
        for (const char* view : {"/_idemlab/trace", "/_idemlab/records", "/_idemlab/ledger"}) {
            kept += server.call("GET", view).body;
        }
        for (const Path& file : listFolder(server.folder())) {
            kept += readBytes(file, 1 << 24).value();
        }
        kept += server.stop();
        QVERIFY(kept.find("paying with ************4242") != std::string::npos);
        QVERIFY(kept.find("failed for ************4242") != std::string::npos);
        QVERIFY(kept.find(card.substr(0, 8)) == std::string::npos);
        QVERIFY(kept.find(token) == std::string::npos);
    }

    void theFrontPageLinksToViewsThatAnswer() {
        const ThreadServer server;
        const ApiReply front = server.call("GET", "/");
        for (const char* link : {"charges", "ledger", "records", "faults"}) {
            QCOMPARE(server.call("GET", front.text(link).substr(server.url().size())).status, 200);
        }
    }

    void theOpenApiFileListsOnlyRoutesThatAnswerAsItSays() {
        const ThreadServer server;
        const Value api = readTextFile(sourcePath("docs/openapi.json")).and_then(parseJson).value();
        const std::string charge = server.charge("first").text("id");
        int tried = 0;
        for (const auto& [path, operations] : api["paths"].asArray()) {
            for (const auto& [method, operation] : operations.asArray()) {
                const auto filled = [&](const std::string& text) {
                    return QString::fromStdString(text)
                        .replace("ch_1", charge.c_str())
                        .replace("{id}", "x")
                        .toStdString();
                };
                const Value& example = operation["requestBody"]["content"]["application/json"]["example"];
                const bool needsKey = path.asString().ends_with("provider-result");
                const ApiReply reply = server.call(upperCase(method.asString()),
                                                   filled(path.asString()) + (needsKey ? "?key=x" : ""),
                                                   {{"Idempotency-Key", std::to_string(++tried)}},
                                                   example.isNull() ? "" : filled(writeJson(example)));
                const bool needsName = path.asString().ends_with("{id}") || needsKey;
                QVERIFY2(!operation["responses"][std::to_string(reply.status)].isNull() &&
                             (reply.status == 200 || needsName) &&
                             reply.body.find("no route") == std::string::npos,
                         (path.asString() + reply.body).c_str());
                server.release();
            }
        }
        QVERIFY(tried >= 28);
    }
};

IDEMLAB_SUITE(InspectionTest);

} // namespace idemlab::live

#include "inspection_test.moc"
