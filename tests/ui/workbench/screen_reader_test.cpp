#include "tests/ui/support/test_window.h"
#include "ui/editor/code_editor.h"

#include <QAccessible>

namespace idemlab::testing {

class ScreenReaderTest : public QObject {
    Q_OBJECT

    static QString spoken(const QAccessibleInterface* part) {
        return (part->text(QAccessible::Name) + " " + part->text(QAccessible::Description)).trimmed();
    }

    static QString spoken(QWidget& widget) { return spoken(QAccessible::queryAccessibleInterface(&widget)); }

    static QAccessibleInterface* step(const TestWindow& window, int row) {
        return QAccessible::queryAccessibleInterface(&window->timeline())->child(row);
    }

    /// The latest announcement.
    static QString heard(const TestWindow& window) {
        const QAccessibleInterface* frame = QAccessible::queryAccessibleInterface(&*window);
        for (int index = 0; index < frame->childCount(); ++index) {
            if (frame->child(index)->role() == QAccessible::Notification) {
                return spoken(frame->child(index));
            }
        }
        return {};
    }

    /// What is spoken at each stop on one round with Tab.
    static QString tabRound(const TestWindow& window) {
        QStringList stops;
        const QWidget* first = QApplication::focusWidget();
        do {
            window.press(Qt::Key_Tab,
                         window.find("editor").hasFocus() ? Qt::ControlModifier : Qt::NoModifier);
            stops << spoken(*QApplication::focusWidget());
        } while (QApplication::focusWidget() != first && stops.size() < 100);
        return stops.join('\n');
    }

    static QString lesson(const char* name) {
        return QString::fromStdString(pathText(sourcePath("lessons") / name / "lesson.toml"));
    }

private Q_SLOTS:
    void eachStepIsAnItemWithItsSentence() {
        const TestWindow window("dropped-response");
        QCOMPARE(QAccessible::queryAccessibleInterface(&window->timeline())->childCount(), 11);
        QCOMPARE(spoken(step(window, 2)), "Step 3: phone.1 charges $50.00. The ledger now holds ch_1.");
        window.clickStep(2);
        QVERIFY(step(window, 2)->state().selected);
    }

    void anEditInPlaceMakesANewItem() {
        const TestWindow window("concurrent-first-use");
        window.clickStep(1);
        const QAccessible::Id untouched = QAccessible::uniqueId(step(window, 0));
        const QAccessible::Id arrival = QAccessible::uniqueId(step(window, 1));
        window.press(Qt::Key_D);
        QVERIFY(spoken(step(window, 1)).contains("is lost"));
        QVERIFY(QAccessible::uniqueId(step(window, 1)) != arrival);
        QCOMPARE(QAccessible::uniqueId(step(window, 0)), untouched);
    }

    void aHiddenOutcomeIsToldAsItIsShown() {
        const TestWindow window("dropped-response");
        window.player().setOutcomeHidden(true);
        QStringList told{spoken(window.find("outcome"))};
        for (int row = 0; row < 11; ++row) {
            told << spoken(step(window, row));
        }
        QCOMPARE(told.filter("The reply to phone.1 is lost.").size(), 1);
        QCOMPARE(told.filter(QRegularExpression("again\\.|second charge|too many|went wrong")),
                 QStringList());
    }

    void tabReachesTheOutcomeAndNothingIsMarkup() {
        const TestWindow window("concurrent-first-use");
        window.press(Qt::Key_End);
        QVERIFY(tabRound(window).contains("intended 1, $50.00. charged 2, $100.00. ✗ too many"));
        for (QWidget* widget : window->findChildren<QWidget*>()) {
            QVERIFY2(!spoken(*widget).contains("</"), qPrintable(spoken(*widget)));
        }
    }

    void whatAppearsAwayFromTheFocusIsAnnounced() {
        const TestWindow window("dropped-response");
        window.press(Qt::Key_End);
        window.press(Qt::Key_W);
        QTRY_VERIFY(heard(window).contains("The reply to phone.1 is lost."));
        window.clickStep(0);
        window.press(Qt::Key_1, Qt::ControlModifier);
        window.press(Qt::Key_F8);
        QTRY_VERIFY(heard(window).startsWith("Step 2 of 11. A worker starts on phone.1."));
        window.type("$");
        QTRY_VERIFY(window->document().error());
        window.press(Qt::Key_F4);
        QTRY_COMPARE(heard(window), QString::fromStdString(window->document().error()->describe()));
        window->files().open("no-such-scenario");
        QTRY_COMPARE(heard(window), window.text("banner"));
    }

    void aDropDownListGivesItsLabelAndItsChoice() {
        const TestWindow window("dropped-response");
        window.find("design").setFocus();
        QVERIFY(spoken(window.find("design")).contains("Design: no-key"));
        window.press(Qt::Key_Down);
        QTRY_COMPARE(heard(window), "process-cache");
    }

    void anEmptyFieldIsNamed() {
        const TestWindow window("dropped-response");
        auto* field = new QLineEdit(&*window);
        field->setAccessibleName("Your name");
        field->show();
        field->setFocus();
        QTRY_COMPARE(heard(window), "Your name");
    }

    void tabPassesThroughALessonsLinks() {
        const TestWindow window(lesson("course/04-memory-forgets"));
        QTRY_VERIFY(heard(window).contains("Goal:"));
        window.press(Qt::Key_3, Qt::ControlModifier);
        window.press(Qt::Key_Tab);
        QTRY_VERIFY(heard(window).startsWith("Link: "));
        for (int link = 0; link < 10 && window.find("taskText").hasFocus(); ++link) {
            window.press(Qt::Key_Tab);
        }
        QVERIFY(window.find("goal").hasFocus());
    }

    void aLessonIsReadOutAndThenOnlyItsNews() {
        const TestWindow window(lesson("course/01-the-silent-timeout"));
        QTRY_VERIFY(heard(window).contains("What does the phone know now?"));
        QVERIFY(heard(window).contains("Goal: Predict"));
        window.press(Qt::Key_3, Qt::ControlModifier);
        QVERIFY(spoken(*QApplication::focusWidget()).startsWith("You tap Pay"));
        window.press(Qt::Key_Tab);
        window.press(Qt::Key_F2);
        QVERIFY(window.find("goal").hasFocus());
        QTRY_VERIFY(heard(window).startsWith("Hint 1 of"));
        window.click("option2");
        QTRY_VERIFY(heard(window).contains("Not so."));
        QVERIFY(!heard(window).contains("What does the phone know now?"));
    }
};

IDEMLAB_SUITE(ScreenReaderTest);

} // namespace idemlab::testing

#include "screen_reader_test.moc"

#include <QLineEdit>
