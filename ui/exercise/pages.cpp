#include "ui/exercise/pages.h"

#include "core/trace/terms.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>

namespace idemlab::ui {

using exercise::Answer;

namespace {

QString outcomeOf(const Trace& trace) {
    Snapshot end = finalSnapshot(trace);
    QStringList effects;
    for (const auto& [kind, intended] : end.intended) {
        effects << qt(countedEffects(end.performed[kind].count, kind));
    }
    effects << qt(translate("Exercise", "%n record(s)", nullptr, end.rows.size()).text());
    QStringList broken;
    for (const Property property : end.broken().list()) {
        broken << "“" + qt(titleOf(property)) + "”";
    }
    return Desk::tr("%1, %2. %3")
        .arg(qt(translate("Exercise", "%n request(s)", nullptr, end.attempts.size()).text()),
             effects.join(", "),
             broken.isEmpty() ? Desk::tr("No property breaks.")
                              : Desk::tr("It breaks %1.").arg(broken.join(", ")));
}

QPushButton* makeNewRunButton(const Desk& desk) {
    auto* menu = new QMenu;
    const auto offer = [&](const QString& title, const Scenario& run) {
        menu->addAction(plainCaption(title), &desk, [&desk, run] { desk.openStaging(run); });
    };
    offer(Desk::tr("A single request"), desk.surroundings().start);
    for (const exercise::Situation& situation : desk.assignment().situations) {
        offer(qt(shortened(situation.scenario.title, 80)), situation.scenario);
    }
    auto* action = new QAction(Desk::tr("New run"), menu);
    action->setObjectName("newRun");
    action->setMenu(menu);
    auto* button = new ActionButton(action, "link");
    menu->setParent(button, menu->windowFlags());
    return button;
}

} // namespace

void addHeading(Pile& page, const QString& text) {
    page.add(horizontalRule());
    page.add(plainLabel(text.toUpper(), "heading"));
}

void addRunTaker(Pile& page, const Desk& desk, const QString& name, const QString& text,
                 std::function<void()> take) {
    if (desk.showsSolution()) {
        return;
    }
    QPushButton* clients = makeButton("runCast", Desk::tr("Clients…"), "link",
                                      [&desk] { desk.surroundings().editCast->trigger(); });
    QLabel* outcome = readableLabel();
    outcome->setObjectName("runOutcome");
    QPushButton* button = makeButton(name, text, "primary", std::move(take));
    page.addRow({plainLabel(Desk::tr("THIS RUN"), "heading"), clients, makeNewRunButton(desk)});
    page.add(outcome);
    page.add(button);
    const auto follow = [&desk, button, clients, outcome] {
        button->setEnabled(desk.canTakeRun());
        clients->setEnabled(desk.canTakeRun());
        outcome->setText(outcomeOf(desk.document().player().trace()));
    };
    QObject::connect(&desk.document(), &Document::changed, button, follow);
    follow();
}

void addChoice(Pile& page, const Desk& desk, const QString& name, const QString& caption,
               const QList<ChoiceList::Item>& items, const QVariant& current,
               const std::function<void(const QVariant&)>& choose) {
    auto list = std::make_unique<ChoiceList>(name, caption, items, current, choose);
    if (desk.showsSolution()) {
        QLabel* value = plainLabel(list->currentText());
        value->setFont(textFont(13, QFont::DemiBold));
        page.addRow({wrappedLabel(caption), value});
    } else {
        page.addRow({wrappedLabel(caption), list.release()});
    }
}

QString effectsCaption(Operation kind) {
    return qt(headingFor(kind));
}

void fillUnsafePage(Pile& page, Desk& desk) {
    page.add(
        readableLabel((desk.showsSolution()
                           ? Desk::tr("The workbench shows a design that looks right, and a run in which %1.")
                           : Desk::tr("Pick or make a design that looks right but is not, and stage a run in "
                                      "which %1. Your own design is put aside meanwhile."))
                          .arg(qt(desk.assignment().flaw.text))));
    addRunTaker(page, desk, "useUnsafe", Desk::tr("Use this run as my unsafe alternative"), [&desk] {
        desk.reshape([&](Answer& answer) { answer.unsafe = desk.document().portableScenario(); });
    });
    if (desk.showsSolution()) {
        return;
    }
    if (const auto& run = desk.shown().unsafe) {
        page.addRow({readableLabel(Desk::tr("Your answer has a run on %1.").arg(qt(run->design)), "muted"),
                     makeButton("openUnsafe", Desk::tr("Open it"), "link",
                                [&desk, run = *run] { desk.replace(run); })});
    }
    if (desk.surroundings().makeBlocks) {
        page.add(horizontalRule());
        page.add(desk.surroundings().makeBlocks());
    }
}

void fillExplanationPage(Pile& page, Desk& desk) {
    const QString question = qt(desk.assignment().question);
    page.add(readableLabel(question));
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
        addHeading(page, Desk::tr("The model answer"));
        page.add(readableLabel(qt(key->solution.explanation), "muted"));
    }
}

} // namespace idemlab::ui
