#include "core/payments/api/card_aliases.h"
#include "core/payments/api/form.h"
#include "tests/support/testing.h"

namespace idemlab::live {

class CardAliasesTest : public QObject {
    Q_OBJECT

    static Request withBody(const std::string& body) {
        return (body.starts_with('{') ? makeRequest : makeFormRequest)("acme", "POST", "/", {}, body).value();
    }

private Q_SLOTS:
    void everySpellingIsConcealedAndComesBack() {
        for (const char* body :
             {R"({"card":"4111111111111111"})", R"({"card":4111111111111111})",
              R"({"card":"4111 1111 1111 1111"})", R"({"card":{"number":"4111111111111112"}})",
              R"({"note":"paid by 4111-1111-1111-1111."})", R"({"card":"\u0034111111111111111"})",
              "card[number]=4111+1111+1111+1111", "pan=%34111111111111111"}) {
            const CardAliases cards(withBody(body));
            for (const std::string& hidden : {cards.conceal(body), cards.mask(body)}) {
                QVERIFY2(hidden.find("4111") == std::string::npos &&
                             hidden.find("111111") == std::string::npos,
                         hidden.c_str());
            }
            QCOMPARE(cards.reveal(cards.conceal(body)), body);
        }
    }

    void cardsThatEndAlikeKeepDifferentAliases() {
        const CardAliases one(withBody(R"({"card":"4000000000000002"})"));
        const CardAliases other(withBody(R"({"card":"5100000000000002"})"));
        QVERIFY(one.conceal("4000000000000002") != other.conceal("5100000000000002"));
        QVERIFY(other.reveal(one.conceal("4000000000000002")).starts_with("card-0002-"));
    }

    void otherLongNumbersAreLeftAlone() {
        QVERIFY(
            CardAliases(withBody(R"({"amount":4111111111111111,"at":1700000000004,"n":"4111111111111112",)"
                                 R"("hash":"ab4111111111111111"})"))
                .empty());
    }

    void aNumberThatWasCutShortIsMaskedToo() {
        QCOMPARE(CardAliases(withBody(R"({"card":"4111111111111111"})")).mask("'411111111111111…'"),
                 "'***************…'");
    }
};

IDEMLAB_SUITE(CardAliasesTest);

} // namespace idemlab::live

#include "card_aliases_test.moc"
