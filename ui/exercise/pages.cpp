#include "ui/exercise/pages.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace idemlab::ui {

using exercise::Answer;

QPushButton* takeButton(const Desk& desk, const QString& name, const QString& text,
                        std::function<void()> take) {
    QPushButton* button = makeButton(name, text, "primary", std::move(take));
    const auto follow = [&desk, button] { button->setEnabled(desk.canTakeRun()); };
    QObject::connect(&desk.document(), &Document::changed, button, follow);
    follow();
    return button;
}

void addChoice(Pile& page, const Desk& desk, const QString& name, const QString& caption,
               const QList<ChoiceList::Item>& items, const QVariant& current,
               const std::function<void(const QVariant&)>& choose) {
    auto* list = new ChoiceList(name, caption, items, current, choose);
    list->setEnabled(!desk.showsSolution());
    page.addRow({wrappedLabel(caption), list});
}

QString effectsCaption(Operation kind) {
    const QString name = qt(nameOf(kind)) + "s";
    return name.first(1).toUpper() + name.sliced(1);
}

void fillUnsafePage(Pile& page, Desk& desk) {
    page.add(wrappedLabel(
        Desk::tr("Pick or write a design that looks right but is not. Then stage a run in which %1.")
            .arg(qt(desk.assignment().flaw.text))));
    page.add(takeButton(desk, "useUnsafe", Desk::tr("Use this run as my unsafe alternative"), [&desk] {
        desk.reshape([&](Answer& answer) { answer.unsafe = desk.document().portableScenario(); });
    }));
    if (const auto& run = desk.shown().unsafe) {
        page.addRow(
            {wrappedLabel(Desk::tr("In the answer: %1, with %2.")
                              .arg(qt(run->design), qt(counted(std::ssize(run->stage), "direction"))),
                          "muted"),
             makeButton("openUnsafe", Desk::tr("Open"), "link", [&desk, run = *run] { desk.open(run); })});
    }
}

void fillExplanationPage(Pile& page, Desk& desk) {
    const QString question = qt(desk.assignment().question);
    page.add(wrappedLabel(question));
    auto* editor = new QPlainTextEdit(qt(desk.shown().explanation));
    editor->setObjectName("explanation");
    editor->setAccessibleName(question);
    editor->setPlaceholderText(Desk::tr("A few sentences, which your instructor marks."));
    editor->setTabChangesFocus(true);
    editor->setReadOnly(desk.showsSolution());
    QObject::connect(editor, &QPlainTextEdit::textChanged, &desk, [&desk, editor] {
        desk.edit([&](Answer& answer) { answer.explanation = editor->toPlainText().toStdString(); });
    });
    page.add(editor);
    if (const auto& key = desk.assignment().key; key && desk.own().solutionViewed && !desk.showsSolution()) {
        page.add(plainLabel(Desk::tr("THE MODEL ANSWER"), "heading"));
        page.add(wrappedLabel(qt(key->solution.explanation), "muted"));
    }
}

} // namespace idemlab::ui
