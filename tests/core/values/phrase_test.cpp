#include "core/values/phrase.h"
#include "tests/support/testing.h"

#include <QTranslator>

namespace idemlab::testing {

class PhraseTest : public QObject {
    Q_OBJECT

    /// While it lives, every phrase has one translation, followed by the count that Qt was given.
    struct Always : QTranslator {
        explicit Always(QString translation) : text(std::move(translation)) {
            QCoreApplication::installTranslator(this);
        }
        [[nodiscard]] bool isEmpty() const override { return false; }
        QString translate(const char* /*context*/, const char* /*source*/, const char* /*comment*/,
                          int count) const override {
            return count < 0 ? text : text + QString(" [%1]").arg(count);
        }
        QString text;
    };

    static constexpr Phrase waits = translate("Test", "%1 waits for %2.");

private Q_SLOTS:
    void valuesAreCopiedByteForByte() {
        QCOMPARE(waits.arg("%2 \xff", 7), "%2 \xff waits for 7.");
        QCOMPARE(waits.arg(std::string("a(s)"), translate("Test", "100%")), "a(s) waits for 100%.");
    }

    void englishPluralsNeedNoTranslator() {
        const auto crashes = [](std::int64_t count) {
            return translate("Test", "%n crash(es) of %1's worker(s)", nullptr, count).arg("%n(s)");
        };
        QCOMPARE(crashes(1), "1 crash of %n(s)'s worker");
        QCOMPARE(crashes(0), "0 crashes of %n(s)'s workers");
        QCOMPARE(crashes(-2), "-2 crashes of %n(s)'s workers");
        QCOMPARE(crashes(5'000'000'000), "5000000000 crashes of %n(s)'s workers");
    }

    void aTranslationMayReorderAndLeaveOutValues() {
        QCOMPARE((Always("%2 hält %1 auf."), waits.arg("a", "b")), "b hält a auf.");
        QCOMPARE((Always("Warten auf %2."), waits.arg("a", "b")), "Warten auf b.");
        QCOMPARE((Always("%n Zeilen"), translate("Test", "%n row(s)", nullptr, 3).text()), "3 Zeilen [3]");
        QCOMPARE(waits.arg("a", "b"), "a waits for b.");
    }

    void aWrongPlaceholderShowsAsItIs() {
        const Always broken("%0 %3 %9 %n %s {} {9} %%1 %");
        QCOMPARE(waits.arg("a", "b"), "%0 %3 %9 %n %s {} {9} %a %");
    }
};

IDEMLAB_SUITE(PhraseTest);

} // namespace idemlab::testing

#include "phrase_test.moc"
