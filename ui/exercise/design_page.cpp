#include "ui/exercise/model_record.h"
#include "ui/exercise/pages.h"

#include <QLabel>

namespace idemlab::ui {
namespace {

QStringList columnsOf(const Schema& schema) {
    QStringList names;
    for (const Table& table : schema.tables) {
        for (const Column& column : table.columns) {
            names << qt(schema.tables.size() > 1 ? table.name + "." + column.name : column.name);
        }
    }
    return names;
}

/// A list for each role, which offers the columns that the design has by now.
class RoleLists : public Pile {
public:
    explicit RoleLists(Desk& desk) : Pile(4), desk_(desk) {
        connect(&desk.document(), &Document::changed, this, &RoleLists::follow);
        follow();
    }

private:
    void follow() {
        const auto design = compileDesign(desk_.shown().design, {});
        if (!design || std::exchange(columns_, columnsOf((*design)->schema)) == columns_) {
            return;
        }
        QList<ChoiceList::Item> items{{Desk::tr("Choose…"), {}}};
        for (const QString& column : *columns_) {
            items.append({column, column});
        }
        clear();
        const auto& roles = desk_.shown().roles;
        for (const exercise::Role role : desk_.assignment().roles) {
            const std::string name(nameOf(role));
            const bool isChosen = roles.contains(name) && !roles.at(name).empty();
            addChoice(*this, desk_, "role:" + qt(name), qt(exercise::titleOf(role)), items,
                      isChosen ? QVariant(qt(roles.at(name))) : QVariant(),
                      [this, name](const QVariant& column) {
                          desk_.edit([&](exercise::Answer& answer) {
                              answer.roles[name] = column.toString().toStdString();
                          });
                      });
        }
    }

    Desk& desk_;
    std::optional<QStringList> columns_;
};

} // namespace

void fillDesignPage(Pile& page, Desk& desk) {
    const auto& makeBlocks = desk.surroundings().makeBlocks;
    if (desk.showsSolution()) {
        page.add(
            readableLabel(Desk::tr("The editor shows a model design. Other shapes earn the points too.")));
    } else {
        page.add(readableLabel(
            makeBlocks ? Desk::tr("Choose blocks, or type in the editor, until no order of steps breaks your "
                                  "design.")
                       : Desk::tr("Change the code in the editor until no order of steps breaks it.")));
    }
    if (makeBlocks && !desk.showsSolution()) {
        page.add(makeBlocks());
    }
    if (desk.assignment().roles.empty()) {
        return;
    }
    addHeading(page, Desk::tr("Which column holds what?"));
    page.add(new RoleLists(desk));
    if (desk.assignment().key && !desk.showsSolution()) {
        addHeading(page, Desk::tr("Why is each field there?"));
        page.add(new ModelRecord(desk));
    }
}

} // namespace idemlab::ui
