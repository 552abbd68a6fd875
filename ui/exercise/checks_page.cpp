#include "core/course/judging/stage_words.h"
#include "ui/exercise/pages.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>

#include <set>

namespace idemlab::ui {
namespace {

/// A run in which all went well is expected again. One that broke is expected not to.
Expectation expectationFrom(const Trace& trace) {
    Snapshot end = finalSnapshot(trace);
    Expectation expect{.broken = PropertySet()};
    if (end.broken().empty()) {
        for (const auto& [kind, tally] : end.intended) {
            expect.effects[kind] = end.performed[kind].count;
        }
    }
    return expect;
}

Scenario checkFrom(const Desk& desk) {
    Scenario check = desk.document().scenario();
    check.design = Scenario().design;
    check.designSource.reset();
    check.expect = expectationFrom(desk.document().player().trace());
    if (const std::vector<std::string> troubles = course::troublesIn(desk.document().player().trace());
        !troubles.empty()) {
        const QString title = joined(troubles);
        check.title = (title.first(1).toUpper() + title.sliced(1)).toStdString();
    }
    return check;
}

/// The controls for one check's [expect] table.
class CheckEditor : public Pile {
public:
    CheckEditor(Desk& desk, std::size_t index)
        : Pile(4), desk_(desk), index_(index), id_(QString("check%1:").arg(index + 1)) {
        const Scenario& check = desk.shown().checks[index];
        const Expectation expect = check.expect.value_or(Expectation());
        addTitle(check);
        std::set<Operation> kinds;
        for (const Intent& intent : check.intents) {
            if (const auto route = findRoute(intent.method, intent.path)) {
                kinds.insert(route->operation);
            }
        }
        for (const Operation kind : kinds) {
            addCount(*this, desk, id_ + qt(nameOf(kind)), effectsCaption(kind), Desk::tr("Any number"),
                     expect.effects, kind,
                     [this](const auto& change) { edit([&](Expectation& own) { change(own.effects); }); });
        }
        addCount(*this, desk, id_ + "rows", Desk::tr("Records at the end"), Desk::tr("Any number"),
                 expect.rows, std::string(),
                 [this](const auto& change) { edit([&](Expectation& own) { change(own.rows); }); });
        addStatuses(expect);
        auto* holds = new QCheckBox(Desk::tr("No property breaks"));
        holds->setChecked(expect.broken == PropertySet());
        connect(holds, &QCheckBox::clicked, this, [this](bool wanted) {
            edit(
                [&](Expectation& own) { own.broken = wanted ? std::optional(PropertySet()) : std::nullopt; });
        });
        add(control(holds, "holds"));
    }

private:
    QWidget* control(QWidget* widget, const char* name) const {
        widget->setObjectName(id_ + name);
        if (auto* field = qobject_cast<QLineEdit*>(widget)) {
            field->setReadOnly(desk_.showsSolution());
        } else {
            widget->setEnabled(!desk_.showsSolution());
        }
        return widget;
    }

    void edit(const std::function<void(Expectation&)>& change) {
        desk_.edit([&](exercise::Answer& answer) {
            auto& expect = answer.checks[index_].expect;
            change(expect ? *expect : expect.emplace());
        });
    }

    void addTitle(const Scenario& check) {
        auto* title = new QLineEdit(qt(check.title));
        title->setAccessibleName(Desk::tr("Name of check %1").arg(index_ + 1));
        title->setCursorPosition(0);
        connect(title, &QLineEdit::textEdited, this, [this](const QString& text) {
            desk_.edit([&](exercise::Answer& answer) { answer.checks[index_].title = text.toStdString(); });
        });
        const auto open = [this] { desk_.openStaging(desk_.shown().checks[index_]); };
        const auto remove = [this] {
            desk_.reshape([&](exercise::Answer& answer) {
                answer.checks.erase(answer.checks.begin() + static_cast<std::ptrdiff_t>(index_));
            });
        };
        addRow({plainLabel(Desk::tr("CHECK %1").arg(index_ + 1), "heading"),
                makeButton(id_ + "open", Desk::tr("Play"), "link", open),
                control(makeButton({}, Desk::tr("Remove"), "link", remove), "remove")});
        add(control(title, "title"));
    }

    void addStatuses(const Expectation& expect) {
        QStringList words;
        for (const int status : expect.statuses.value_or(std::vector<int>())) {
            words << QString::number(status);
        }
        auto* statuses = new QLineEdit(words.join(", "));
        const QString caption = Desk::tr("Statuses, in order");
        statuses->setAccessibleName(caption);
        statuses->setPlaceholderText(Desk::tr("Any"));
        statuses->setToolTip(Desk::tr("One for each request, in the order sent, such as 200, 409, 200"));
        statuses->setFixedWidth(ChoiceList::pixels);
        statuses->setValidator(
            new QRegularExpressionValidator(QRegularExpression(R"((([1-5]\d\d|0)([, ]+|$))*)"), statuses));
        connect(statuses, &QLineEdit::textEdited, this, [this](QString text) {
            std::vector<int> wanted;
            for (const QString& word : text.replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
                wanted.push_back(word.toInt());
            }
            edit([&](Expectation& own) {
                own.statuses = wanted.empty() ? std::nullopt : std::optional(wanted);
            });
        });
        addRow({wrappedLabel(caption), control(statuses, "statuses")});
    }

    Desk& desk_;
    std::size_t index_;
    QString id_;
};

} // namespace

void fillChecksPage(Pile& page, Desk& desk) {
    // Once there is a check, it and its feedback need the room.
    if (desk.showsSolution() || desk.shown().checks.empty()) {
        page.add(readableLabel(
            desk.showsSolution()
                ? Desk::tr("Each check is a run, and what any correct design must do in it.")
                : Desk::tr(
                      "Stage a run with the buttons above the diagram, add it, and say what any correct "
                      "design "
                      "must do in it. Your checks earn points for each faulty design that they catch.")));
    }
    addRunTaker(page, desk, "addCheck", Desk::tr("Add this run as a check"), [&desk] {
        desk.reshape([&](exercise::Answer& answer) { answer.checks.push_back(checkFrom(desk)); });
    });
    // The newest is next to the button that made it.
    for (std::size_t index = desk.shown().checks.size(); index-- > 0;) {
        page.add(horizontalRule());
        page.add(new CheckEditor(desk, index));
    }
}

} // namespace idemlab::ui
