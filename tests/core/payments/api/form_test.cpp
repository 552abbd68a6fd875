#include "core/payments/api/form.h"
#include "core/values/json.h"
#include "tests/support/testing.h"

namespace idemlab::live {

class FormTest : public QObject {
    Q_OBJECT

    static Expected<Request> form(std::string body) {
        return makeFormRequest("acme", "POST", "/v1/charges", {}, std::move(body));
    }

private Q_SLOTS:
    void bracketsNestAndEscapesAreUndone() {
        QCOMPARE(writeJson(form("amount=50&metadata%5Border%5D=7&a[]=x+y&a[]=%C3%A9&flag&&")->body),
                 R"({"amount":50,"metadata":{"order":"7"},"a":["x y","é"],"flag":""})");
    }

    void orderAndEscapingDoNotChangeTheFingerprint() {
        const std::string usual = fingerprint(*form("amount=1&m[0]=a&m[1]=b+c"));
        QCOMPARE(fingerprint(*form("m%5B1%5D=b%20c&m[0]=a&amount=1\r\n")), usual);
        QVERIFY(fingerprint(*form("amount=1&m[1]=a&m[0]=b+c")) != usual);
    }

    void anAmbiguousOrBrokenFormIsRefused() {
        for (const char* body : {"a=1&a=2", "a=1&a[b]=2", "a[b]=2&a=1", "a[b=1", "a[b]c=1", "=1", "a=%4",
                                 "a=%zz", "a=%FF", R"({"amount":1})", "a[9223372036854775807]=1&a[]=2"}) {
            QVERIFY2(!form(body), body);
        }
        QVERIFY(form("a" + QString("[b]").repeated(63).toStdString() + "=1"));
        QVERIFY(!form("a" + QString("[b]").repeated(64).toStdString() + "=1"));
        QVERIFY(!form(QString("a[]=1&").repeated(maxFormFields + 1).toStdString()));
    }
};

IDEMLAB_SUITE(FormTest);

} // namespace idemlab::live

#include "form_test.moc"
