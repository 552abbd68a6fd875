#include "tests/support/server/thread_server.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

namespace idemlab::live {

using namespace testing;

class DialectsTest : public QObject {
    Q_OBJECT

    std::optional<ThreadServer> server_;
    int keys_ = 0;

    ApiReply send(std::string method, std::string_view target, std::string_view body = {},
                  std::string key = {}, const std::string& token = "sk_one") {
        key = key.empty() ? std::to_string(++keys_) : key;
        return server_->call(std::move(method), target,
                             {{"Authorization", "Bearer " + token}, {"Idempotency-Key", key}}, body);
    }

private Q_SLOTS:
    void init() { server_.emplace(); }
    void cleanup() { server_.reset(); }

    void everyWriteMakesItsEffect() {
        const std::string charge = send("POST", "/api/v1/charges", usualCharge).text("id");
        const std::string refund = writeJson(Array{{"charge", charge}, {"amount", 3000}});
        QCOMPARE(send("POST", "/api/v1/refunds", refund).status, 200);
        QCOMPARE(send("POST", "/api/v1/refunds", refund).status, 400);
        for (const char* target : {"/api/v1/orders", "/api/v1/emails", "/api/v1/reservations"}) {
            QCOMPARE(send("POST", target, "{}").status, 200);
        }
        send("PUT", "/api/v1/balance", R"({"amount":100,"currency":"USD"})");
        send("PATCH", "/api/v1/balance", R"({"amount":20,"currency":"USD"})");
        QCOMPARE(send("PUT", "/api/v1/balance", R"({"amount":1,"if_version":1})").status, 412);
        QCOMPARE(send("GET", "/api/v1/balance").json()["balance"], Value(120));
        QCOMPARE(server_->call("DELETE", "/api/v1/cards/card_1").status, 200);
        QCOMPARE(
            writeJson(server_->get("/_idemlab/ledger")["counts"]),
            R"({"charge":1,"refund":1,"order":1,"email":1,"reservation":1,"set-balance":1,"add-balance":1,)"
            R"("delete-card":1})");
    }

    void oneAccountNeverSeesAnothersObjects() {
        const std::string id = send("POST", "/api/v1/charges", usualCharge, "k").text("id");
        for (const std::string root : {"/api/v1/", "/v1/"}) {
            const std::string charges = root + "charges";
            const std::string charge = fmt::format("{}/{}", charges, id);
            QCOMPARE(send("GET", charge).text("id"), id);
            QCOMPARE(send("GET", charge, {}, {}, "sk_two").status, 404);
            QVERIFY(send("GET", charges, {}, {}, "sk_two").json()["data"].asArray().empty());
        }
        QCOMPARE(send("POST", "/v1/refunds", "charge=" + id, {}, "sk_two").status, 400);
        QVERIFY(send("POST", "/api/v1/charges", usualCharge, "k", "sk_two").text("id") != id);
    }

    void listsArePagedNewestFirst() {
        std::vector<std::string> ids(3);
        std::ranges::generate(
            ids, [this] { return send("POST", "/v1/charges", "amount=1&currency=usd").text("id"); });
        const Value first = send("GET", "/v1/charges?limit=2").json();
        QCOMPARE(first["data"]["0"]["id"], Value(ids[2]));
        QCOMPARE(first["has_more"], Value(true));
        const Value rest = send("GET", "/v1/charges?limit=2&starting_after=" + ids[1]).json();
        QCOMPARE(rest["data"]["0"]["id"], Value(ids[0]));
        QCOMPARE(rest["has_more"], Value(false));
        QCOMPARE(send("GET", "/v1/charges?limit=0").status, 400);
    }

    void aKeyIsScopedByEndpointInTheDraftAndByAccountAtStripe() {
        send("POST", "/api/v1/charges", usualCharge, "k");
        QCOMPARE(send("POST", "/api/v1/orders", usualCharge, "k").status, 200);
        QCOMPARE(send("POST", "/v1/charges", "amount=1&currency=usd", "k").status, 200);
        const ApiReply elsewhere = send("POST", "/v1/payment_intents", "amount=1&currency=usd", "k");
        QCOMPARE(elsewhere.status, 400);
        QCOMPARE(elsewhere.json()["error"]["type"], Value("idempotency_error"));
    }

    void aMissingKeyIsRefusedInTheDraftAndMadeUpAtStripe() {
        QCOMPARE(server_->call("POST", "/api/v1/charges", {}, usualCharge).text("code"), "missing-key");
        QCOMPARE(server_->call("POST", "/v1/charges", {}, "amount=1&currency=usd").status, 401);
        for (int i = 0; i < 2; ++i) {
            server_->call("POST", "/v1/charges", {{"Authorization", "Bearer a"}}, "amount=1&currency=usd");
        }
        QCOMPARE(server_->charges(), 2);
    }

    void aRequestInFlightGetsStripesOwnConflict() {
        server_->arm(R"({"fault":"crash","at":"before-effect"})");
        send("POST", "/v1/charges", "amount=1&currency=usd", "k");
        const ApiReply conflict = send("POST", "/v1/charges", "amount=1&currency=usd", "k");
        QCOMPARE(conflict.status, 409);
        QCOMPARE(conflict.json()["error"]["code"], Value("idempotency_key_in_use"));
        QCOMPARE(conflict.header("Stripe-Should-Retry"), "true");
    }

    void anAmountInAFormIsAPositiveInteger() {
        for (const std::string amount : {"0", "-5", "1.5", "1e3", "abc", "", "99999999999999999999"}) {
            QCOMPARE(send("POST", "/v1/charges", "currency=usd&amount=" + amount, "k").status, 400);
        }
        QCOMPARE(
            send("POST", "/v1/charges", "currency=usd&amount=1&metadata[0]=a", "k").json()["metadata"]["0"],
            Value("a"));
    }

    void anAppsProviderKeyChargesOnceAndCanBeLookedUp() {
        server_.emplace("no-key");
        const HttpHeaders headers{{"Idemlab-Provider-Key", "a%20b"}};
        QCOMPARE(server_->call("GET", "/_idemlab/provider-result?key=a%20b").status, 404);
        const ApiReply first = server_->call("POST", "/api/v1/charges", headers, usualCharge);
        QCOMPARE(server_->call("POST", "/api/v1/charges", headers, usualCharge).body, first.body);
        QCOMPARE(server_->charges(), 1);
        QCOMPARE(server_->call("GET", "/_idemlab/provider-result?key=a%20b").text("body"), first.body);
        QCOMPARE(send("GET", "/_idemlab/provider-result?key=a%20b").status, 404);
    }
};

IDEMLAB_SUITE(DialectsTest);

} // namespace idemlab::live

#include "dialects_test.moc"
