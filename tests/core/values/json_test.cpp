#include "core/values/json.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class JsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void canonicalTextMatchesThePublishedVectors() {
        const Path vectors = sharedPath("vectors/canonical-json");
        SKIP_WITHOUT(vectors);
        const std::vector<Path> inputs = listFolder(vectors / "input");
        QVERIFY(!inputs.empty());
        for (const Path& input : inputs) {
            QCOMPARE(canonicalJson(readTextFile(input).value()).value(),
                     readTextFile(vectors / "output" / input.filename()).value());
        }
    }

    void canonicalTextIgnoresOrderAndSpacing() {
        QCOMPARE(canonicalJson(R"( { "b" : [ ], "a" : { "y": 1.50, "x": { } } } )").value(),
                 R"({"a":{"x":{},"y":1.5},"b":[]})");
    }

    void integersKeepAllTheirDigits() {
        const std::string numbers = "[9007199254740993,18446744073709551615,-123456789012345678901234567890]";
        QCOMPARE(canonicalJson(numbers).value(), numbers);
    }

    void floatsAreWrittenAsEcmaScriptWritesThem() {
        QCOMPARE(canonicalJson("[1e21,1e20,0.000001,1e-7,-0.0,123.456e1,5e-324]").value(),
                 "[1e+21,100000000000000000000,0.000001,1e-7,0,1234.56,5e-324]");
    }

    void duplicateMemberIsRefused() {
        QVERIFY(parseJson(R"({"a":1,"b":{"a":2}})"));
        QCOMPARE(parseJson(R"({"a":1,"b":2,"\u0061":3})").error().message,
                 "the JSON member 'a' appears twice");
    }

    void whatLooksLikeJavaScriptIsToldWhatJsonWants() {
        for (const char* text : {"{amount:5}", "{'a':1}", "// note\n{}", "[NaN]", "{“a”:1}"}) {
            QVERIFY2(parseJson(text).error().message.ends_with("double quotes, and remove comments"), text);
        }
    }

    void nestingIsLimited() {
        QVERIFY(parseJson(std::string(64, '[') + std::string(64, ']')));
        QVERIFY(!parseJson(std::string(65, '[') + std::string(65, ']')));
        QVERIFY(!canonicalJson(std::string(1'000'000, '[')));
    }

    void syntaxErrorNamesItsPlace() {
        const Error error = parseJson("{\n  \"a\": 1,\n  oops\n}").error();
        QCOMPARE(error.line, 3);
        QCOMPARE(error.column, 3);
    }
};

IDEMLAB_SUITE(JsonTest);

} // namespace idemlab::testing

#include "json_test.moc"
