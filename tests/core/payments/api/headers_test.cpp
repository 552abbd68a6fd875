#include "core/payments/api/headers.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace idemlab::live {

class HeadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void quotedKeysFollowTheStructuredFieldVectors() {
        int tried = 0;
        for (const char* name : {"string.json", "string-generated.json"}) {
            const Path file = testing::sharedPath(Path("vectors/structured-fields") / name);
            SKIP_WITHOUT(file);
            const auto vectors =
                QJsonDocument::fromJson(QByteArray::fromStdString(readTextFile(file).value()));
            for (const auto& entry : vectors.array()) {
                const QJsonObject vector = entry.toObject();
                const std::string field = vector["raw"].toVariant().toStringList().join(", ").toStdString();
                const std::string expected = vector["expected"][0].toString().toStdString();
                const auto parsed = parseStructuredString(field);
                QVERIFY2(parsed.has_value() != vector["must_fail"].toBool(),
                         qPrintable(vector["name"].toString()));
                if (parsed) {
                    QCOMPARE(*parsed, expected);
                    QCOMPARE(parseKey(field).has_value(), !expected.empty() && expected.size() <= 255);
                }
                ++tried;
            }
        }
        QVERIFY(tried > 250);
    }

    void quotedAndBareSpellingsAreOneKey() {
        QCOMPARE(parseKey("\"a \\\"b\\\" \\\\\"").value(), "a \"b\" \\");
        QCOMPARE(parseKey("a \"b\" \\").value(), "a \"b\" \\");
        QCOMPARE(parseKey("\"k\";v=1;t=?0;s=\"x\"").value(), "k");
        QVERIFY(!parseKey("\"k\" trailing"));
        QVERIFY(!parseKey("\"k\";V=1"));
    }

    void aKeyHasOneTo255Characters() {
        QVERIFY(!parseKey(""));
        QVERIFY(!parseKey(R"("")"));
        QVERIFY(parseKey('"' + std::string(255, 'k') + '"'));
        QVERIFY(parseKey(QString(255, u'é').toStdString()));
        QVERIFY(!parseKey(std::string(256, 'k')));
    }

    void aBearerTokenAndABasicUserNameOneAccount() {
        // printf sk_test | sha256sum
        QCOMPARE(accountOf("Bearer sk_test").value(), "acct_12b2820cf1639904");
        QCOMPARE(accountOf("basic " + QByteArray("sk_test:").toBase64().toStdString()),
                 accountOf("Bearer sk_test"));
        for (const char* broken : {"Bearer", "Basic !!!", "Digest abc", ""}) {
            QVERIFY2(!accountOf(broken), broken);
        }
    }
};

IDEMLAB_SUITE(HeadersTest);

} // namespace idemlab::live

#include "headers_test.moc"
