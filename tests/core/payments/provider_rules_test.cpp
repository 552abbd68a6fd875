#include "core/payments/provider_rules.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class ProviderRulesTest : public QObject {
    Q_OBJECT

    struct Books : ProviderFacts {
        [[nodiscard]] Balance balance() const override { return {100, 3}; }
        [[nodiscard]] std::optional<Refundable> refundable(const std::string& charge) const override {
            return charge == "ch_1" ? std::optional(Refundable{500, "EUR"}) : std::nullopt;
        }
        [[nodiscard]] Response read(const Route&) const override { return {200, "{}"}; }
    };

    static Request request(const QString& route, const QString& body) {
        return makeRequest("acme", route.section(' ', 0, 0).toStdString(),
                           "/api/v1/" + route.section(' ', 1).toStdString(), "k", body.toStdString())
            .value();
    }

private Q_SLOTS:
    void onlyASuccessfulWriteIsAnEffect_data() {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("status");
        const auto row = [](const char* route, const char* body, int status) {
            QTest::addRow("%s %s", route, body) << route << body << status;
        };
        row("POST charges", R"({"amount":1,"currency":"usd"})", 200);
        row("POST charges", R"({"amount":1,"currency":"USD","card":"4000000000000002"})", 402);
        row("POST charges", R"({"amount":0,"currency":"USD"})", 400);
        row("POST charges", R"({"amount":"5","currency":"USD"})", 400);
        row("POST charges", R"({"amount":1.5,"currency":"USD"})", 400);
        row("POST charges", R"({"amount":5})", 400);
        row("POST refunds", R"({"charge":"ch_1","amount":500})", 200);
        row("POST refunds", R"({"charge":"ch_1","amount":501})", 400);
        row("POST refunds", R"({"charge":"ch_2","amount":1})", 400);
        row("PUT balance", R"({"amount":5,"currency":"USD","if_version":3})", 200);
        row("PUT balance", R"({"amount":5,"currency":"USD","if_version":2})", 412);
        row("PATCH balance", R"({"amount":9223372036854775807,"currency":"USD"})", 400);
        row("POST emails", R"({"to":"a@example.com"})", 200);
        row("DELETE cards/c1", "", 200);
        row("DELETE charges/ch_1", "", 404);
    }

    void onlyASuccessfulWriteIsAnEffect() {
        QFETCH(QString, route);
        QFETCH(QString, body);
        QFETCH(int, status);
        const ProviderDecision decision = decide(request(route, body), Books(), "9");
        QCOMPARE(decision.response.status, status);
        QCOMPARE(decision.effect.has_value(), status == 200);
        QCOMPARE(resultId(decision.response).ends_with("_9"), status == 200 || status == 402);
    }

    void fingerprintCoversMethodPathAndCanonicalBody() {
        const std::string print =
            fingerprint(request("POST charges", R"({ "b": 2, "a": 9007199254740992 })"));
        QCOMPARE(print, sha256("POST /api/v1/charges\n{\"a\":9007199254740992,\"b\":2}"));
        QVERIFY(print != fingerprint(request("POST charges", R"({"a":9007199254740993,"b":2})")));
    }

    void moneyHasItsCurrencysDecimals() {
        QCOMPARE(formatMoney(5, "usd"), "$0.05");
        QCOMPARE(formatMoney(500, "JPY"), "¥500");
        QCOMPARE(formatMoney(-1500, "KWD"), "-1.500 KWD");
    }
};

IDEMLAB_SUITE(ProviderRulesTest);

} // namespace idemlab::testing

#include "provider_rules_test.moc"
