#include "ui/search/question.h"

#include "core/search/suite.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>

namespace idemlab::ui {
namespace {

class BoundsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BoundsDialog)
public:
    BoundsDialog(QWidget* parent, const SearchChoices& current) : QDialog(parent), choices(current) {
        setWindowTitle(tr("Bounds of the search"));
        setAttribute(Qt::WA_DeleteOnClose);
        Bounds& bounds = choices.bounds;
        auto* form = new QFormLayout(this);
        const auto addCount = [&](const char* name, const QString& label, int& count, int least, int most) {
            auto* box = new QSpinBox;
            box->setObjectName(name);
            box->setRange(least, most);
            box->setValue(count);
            connect(box, &QSpinBox::valueChanged, this, [&count](int value) { count = value; });
            form->addRow(label, box);
            return box;
        };
        form->addRow(wrappedLabel(
            tr("Every order of steps is tried within these bounds. Each one added multiplies the work."),
            "muted"));
        clients_ = bounds.clients.value_or(0);
        QSpinBox* clients = addCount("clientCount", tr("C&lients"), clients_, 0, maxSearchClients);
        clients->setSpecialValueText(tr("As in the scenario"));
        connect(clients, &QSpinBox::valueChanged, this,
                [&bounds](int count) { bounds.clients = count > 0 ? std::optional(count) : std::nullopt; });
        addCount("attempts", tr("&Attempts for each"), bounds.attempts, 1, maxBound);
        addCount("drops", tr("Lost &messages"), bounds.drops, 0, maxBound);
        addCount("crashes", tr("C&rashes"), bounds.crashes, 0, maxBound);
        addCount("jumps", tr("&Jumps of an hour"), bounds.jumps, 0, maxBound);
        auto* suite = new QCheckBox(tr("Try the whole &suite of situations, not this scenario's clients"));
        suite->setObjectName("suite");
        connect(suite, &QCheckBox::toggled, this, [this, clients](bool on) {
            choices.wholeSuite = on;
            clients->setDisabled(on);
        });
        suite->setChecked(choices.wholeSuite);
        form->addRow(suite);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        form->addRow(buttons);
    }

    SearchChoices choices;

private:
    int clients_ = 0;
};

} // namespace

std::optional<Question> Question::about(const Document& document, const SearchChoices& choices) {
    if (document.isReadOnly() || document.error() || !document.design()) {
        return std::nullopt;
    }
    Scenario cast = document.scenario();
    cast.stage.clear();
    cast.bookmarks.clear();
    cast.expect.reset();
    return Question{std::move(cast), document.design(), choices};
}

Expected<SearchResult> Question::answer(SearchOptions options) const {
    options.bounds = choices.bounds;
    if (!choices.wholeSuite) {
        return search(cast, *design, options);
    }
    options.bounds.clients.reset();
    const SuiteOptions suite{.search = options,
                             .overridesAttempts = choices.bounds.attempts != Bounds().attempts,
                             .database = cast.database,
                             .provider = cast.provider,
                             .stopsAtFirstFailure = true};
    return checkSuite(*design, suite).map([](const SuiteResult& result) { return result.overall; });
}

void askForChoices(QWidget* parent, const SearchChoices& current,
                   std::function<void(const SearchChoices&)> chosen) {
    auto* dialog = new BoundsDialog(parent, current);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [dialog, chosen = std::move(chosen)] { chosen(dialog->choices); });
    dialog->open();
}

} // namespace idemlab::ui
