#include "ui/exercise/model_record.h"
#include "ui/exercise/pages.h"

#include <QLabel>

namespace idemlab::ui {
namespace {

QList<ChoiceList::Item> columnChoices(const Schema& schema) {
    QList<ChoiceList::Item> items{{Desk::tr("Choose…"), {}}};
    for (const Table& table : schema.tables) {
        for (const Column& column : table.columns) {
            const QString name = qt(schema.tables.size() > 1 ? table.name + "." + column.name : column.name);
            items.append({name, name});
        }
    }
    return items;
}

void addRoles(Pile& page, Desk& desk, const Schema& schema) {
    page.add(horizontalRule());
    page.add(plainLabel(Desk::tr("WHICH COLUMN HOLDS WHAT?"), "heading"));
    const auto& roles = desk.shown().roles;
    for (const exercise::Role role : desk.assignment().roles) {
        const std::string name(nameOf(role));
        const bool isChosen = roles.contains(name) && !roles.at(name).empty();
        addChoice(page, desk, "role:" + qt(name), qt(exercise::titleOf(role)), columnChoices(schema),
                  isChosen ? QVariant(qt(roles.at(name))) : QVariant(),
                  [&desk, name](const QVariant& column) {
                      desk.edit([&](exercise::Answer& answer) {
                          answer.roles[name] = column.toString().toStdString();
                      });
                  });
    }
}

/// The editor also shows unsafe designs and feedback, so it is not the answer until the student says so.
void addSavedDesign(Pile& page, Desk& desk) {
    QLabel* state = wrappedLabel({}, "muted");
    state->setObjectName("designState");
    QPushButton* open = makeButton(
        "openDesign", desk.showsSolution() ? Desk::tr("Open it") : Desk::tr("Open mine"), "link", [&desk] {
            Scenario run = desk.document().scenario();
            run.design = desk.showsSolution() ? "solution.php" : "design.php";
            run.designSource = desk.shown().design;
            desk.open(std::move(run));
        });
    page.addRow({state, open});
    const auto follow = [&desk, state, open] {
        const bool same = desk.document().designText() == desk.shown().design;
        state->setText(same ? Desk::tr("The editor shows the design that is in this answer.")
                            : Desk::tr("The editor differs from the design that is in this answer."));
        open->setEnabled(!same);
    };
    QObject::connect(&desk.document(), &Document::changed, state, follow);
    follow();
}

} // namespace

void fillDesignPage(Pile& page, Desk& desk) {
    page.add(wrappedLabel(
        Desk::tr("Build your design in the editor. It earns its points when no order of steps breaks it."),
        "muted"));
    page.add(takeButton(desk, "useDesign", Desk::tr("Use this design as my implementation"), [&desk] {
        desk.reshape([&](exercise::Answer& answer) { answer.design = desk.document().designText(); });
    }));
    if (const auto design = compileDesign(desk.shown().design, {})) {
        addSavedDesign(page, desk);
        if (!desk.assignment().roles.empty()) {
            addRoles(page, desk, (*design)->schema);
        }
    }
    if (desk.assignment().key && !desk.assignment().roles.empty()) {
        page.add(horizontalRule());
        page.add(new ModelRecord(desk));
    }
}

} // namespace idemlab::ui
