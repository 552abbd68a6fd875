#include "core/values/files.h"
#include "core/values/json.h"
#include "core/values/schema.h"
#include "core/values/text.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace idemlab::testing {

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void durationsReadAsPeopleTypeThem() {
        QCOMPARE(parseDuration("25h"), 90'000);
        QCOMPARE(parseDuration(" 1D 30 min "), 88'200);
        QCOMPARE(parseDuration("2 hours"), 7'200);
        for (const char* unclear :
             {"", "25", "h", "1.5h", "-1h", "5ms", "1 month", "99999999999999999999s"}) {
            QVERIFY2(!parseDuration(unclear), unclear);
        }
        QCOMPARE(formatDuration(90'061), "25h 1m 1s");
    }

    void shorteningNeverSplitsACharacter() {
        QCOMPARE(shortened("héllo wörld", 3), "hé…");
        QCOMPARE(shortened("héllo", 5), "héllo");
    }

    void suggestionNamesTheNearest() {
        QCOMPARE(suggestion("titel", {"stage", "title"}), "Did you mean 'title'?");
    }

    void textReadsTheSameHoweverItWasSaved() {
        QCOMPARE(decodeText("\xEF\xBB\xBF"
                            "a\r\né\r",
                            "f")
                     .value(),
                 "a\né\n");
        QCOMPARE(decodeText(std::string("\xFF\xFE"
                                        "a\0\r\0\n\0",
                                        8),
                            "f")
                     .value(),
                 "a\n");
    }

    void textInAnotherEncodingIsRefusedAtItsLine() {
        QCOMPARE(decodeText("a\ncaf\xE9\n", "f").error().line, 2);
        QCOMPARE(decodeText(std::string("a\0b", 3), "f").error().line, 1);
    }

    void textTooLargeToReadBackLeavesTheFileAsItWas() {
        const QTemporaryDir folder;
        const Path file = pathFromText(folder.filePath("kept.toml").toStdString());
        QVERIFY(writeTextFile(file, std::string(maxTextFileBytes, 'a')));
        QVERIFY(!writeTextFile(file, std::string(maxTextFileBytes + 1, 'b')));
        QCOMPARE(readTextFile(file).value().back(), 'a');
    }

    void arrayKeysFollowPhp() {
        Array array{{"7", "int"}, {"07", "text"}};
        array.append("next");
        QCOMPARE(writeJson(array), R"({"7":"int","07":"text","8":"next"})");
        for (int i = 0; i < 40; ++i) {
            array.append(i);
        }
        array.erase("07");
        QCOMPARE(array.find("48")->asInt(), 39);
        QVERIFY(array.find("07") == nullptr);
    }

    void schemaRefusesNamesThatAreNotSafeInSql() {
        const auto read = [](const char* json) { return readSchema(parseJson(json).value()); };
        QVERIFY(read(R"({"t":{"columns":{"key":"text"},"unique":["key"]}})"));
        QVERIFY(!read(R"({"t;--":{"columns":{"key":"text"}}})"));
        QVERIFY(!read(R"({"t":{"columns":{"a b":"text"}}})"));
        QCOMPARE(read(R"({"t":{"columns":{"key":"text"},"uniqe":["key"]}})").error().message,
                 "in table 't': unknown field 'uniqe'. Did you mean 'unique'?");
    }
};

IDEMLAB_SUITE(TextTest);

} // namespace idemlab::testing

#include "text_test.moc"
