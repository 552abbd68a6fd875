#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/trace/sentences.h"
#include "tests/ui/support/test_window.h"

#include <QTranslator>

namespace idemlab::testing {

class TranslationTest : public QObject {
    Q_OBJECT

    /// While it lives, all words are in capitals.
    struct Shouting : QTranslator {
        Shouting() { QCoreApplication::installTranslator(this); }
        [[nodiscard]] bool isEmpty() const override { return false; }
        QString translate(const char* /*context*/, const char* source, const char* /*comment*/,
                          int /*count*/) const override {
            return QString(source).toUpper().replace("%N", "%n");
        }
    };

    /// Two words in lower case, which no name, path or ID makes. A database's errors are its own.
    static QString plainEnglishIn(QString text) {
        text.remove(
            QRegularExpression("duplicate key|serialization failure|transaction aborted|database is busy|"
                               "snapshot is out of date|phone|laptop"));
        return QRegularExpression("\\b[a-z]+ [a-z]+\\b").match(text).captured();
    }

private Q_SLOTS:
    void everyStepIsTranslatedOnEveryDatabase() {
        const Shouting translator;
        for (const char* name : {"concurrent-first-use", "dropped-response", "crash-after-charge"}) {
            Scenario scenario = loadScenario(name).value().scenario;
            for (const char* design : {"check-then-act", "row-lock", "row-lock-unique", "reference"}) {
                for (const DatabaseKind database : allOf<DatabaseKind>()) {
                    scenario.database = database;
                    Trace trace = simulate(scenario, *loadDesign(design).value()).value();
                    for (std::size_t step = 0; step < trace.events.size(); ++step) {
                        trace.events[step].logs.clear(); // they are the design's
                        const QString words =
                            ui::qt(explainStep(trace, step) + "\n" + stepLabel(trace.events[step]));
                        QVERIFY2(plainEnglishIn(words).isEmpty(), qPrintable(words));
                    }
                }
            }
        }
    }

    void theWindowTellsARunInTheInstalledLanguage() {
        const Shouting translator;
        const TestWindow window("dropped-response");
        QVERIFY(window.text("properties").contains("ONE EFFECT"));
        window.press(Qt::Key_W);
        QVERIFY(window.text("sentence").contains("phone.2 CHARGES $50.00 AGAIN."));
        QVERIFY(window.text("story").contains("STEP 5: THE REPLY TO phone.1 IS LOST."));
        QVERIFY(!window.text("story").contains("STEP 8:"));
    }
};

IDEMLAB_SUITE(TranslationTest);

} // namespace idemlab::testing

#include "translation_test.moc"
