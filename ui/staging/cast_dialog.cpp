#include "ui/staging/cast_dialog.h"

#include "core/editing/cast.h"
#include "ui/staging/client_form.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

namespace idemlab::ui {

CastDialog::CastDialog(Document& document, CastLimits limits, QWidget* parent)
    : QDialog(parent), draft_(document.scenario()), limits_(std::move(limits)), clients_(new QListWidget),
      form_(new ClientForm(draft_, limits_)), mistake_(wrappedLabel({}, "error")),
      remove_(new QPushButton(tr("Remo&ve"))) {
    setWindowTitle(limits_.provider ? tr("Clients and provider") : tr("Clients"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    ok_ = buttons->button(QDialogButtonBox::Ok);
    mistake_->setObjectName("mistake");
    auto* grid = new QGridLayout(this);
    grid->addWidget(clientList(), 0, 0);
    grid->addWidget(form_, 0, 1, 2, 1);
    if (limits_.provider) {
        grid->addWidget(worldFields(), 1, 0);
    }
    grid->addWidget(mistake_, 2, 0, 1, 2);
    grid->addWidget(buttons, 3, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(1, 440);

    connect(form_, &ClientForm::changed, this, &CastDialog::listClients);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, &document, [this, &document] {
        if (auto scenario = checked()) {
            document.change(std::move(*scenario), tr("Edit clients"));
        }
    });
    form_->showClient(draft_.clients.front().name);
    listClients();
}

QWidget* CastDialog::clientList() {
    auto* card = new Card(tr("Clients"));
    auto* add = new QPushButton(tr("&Add"));
    auto* row = new QHBoxLayout;
    add->setObjectName("add");
    for (QPushButton* button : {add, remove_}) {
        button->setAutoDefault(false);
        row->addWidget(button);
        button->setHidden(!limits_.newcomers);
    }
    clients_->setAccessibleName(tr("Clients"));
    clients_->setFrameShape(QFrame::NoFrame);
    clients_->setSpacing(2);
    clients_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContentsOnFirstShow);
    card->body().addWidget(clients_);
    card->body().addLayout(row);
    connect(clients_, &QListWidget::currentTextChanged, this, [this](const QString& name) {
        form_->showClient(name.toStdString());
        check();
    });
    connect(add, &QPushButton::clicked, this, [this] {
        form_->showClient(editing::addClient(draft_, editing::clientNamed(draft_, form_->clientName())));
        listClients();
    });
    connect(remove_, &QPushButton::clicked, this, [this] {
        editing::removeClient(draft_, form_->clientName());
        editing::removeUnusedIntents(draft_);
        form_->showClient(draft_.clients.front().name);
        listClients();
    });
    return card;
}

QWidget* CastDialog::worldFields() {
    auto* card = new Card(tr("Scenario and provider"));
    auto* form = new QFormLayout;
    auto* title = new QLineEdit(qt(draft_.title));
    auto* processes = new QSpinBox;
    auto* lifetime =
        new QLineEdit(qt(draft_.provider.keyLifetime ? formatDuration(*draft_.provider.keyLifetime) : ""));
    title->setCursorPosition(0);
    processes->setRange(1, std::max(2, draft_.processes));
    processes->setValue(draft_.processes);
    lifetime->setPlaceholderText(tr("for ever, or 24h"));
    form->addRow(tr("&Title"), title);
    form->addRow(tr("&Server processes"), processes);
    form->addRow(tr("&Provider keeps keys"), lifetime);
    connect(title, &QLineEdit::textEdited, this,
            [this](const QString& text) { draft_.title = text.toStdString(); });
    connect(processes, &QSpinBox::valueChanged, this, [this](int count) { draft_.processes = count; });
    connect(lifetime, &QLineEdit::textEdited, this, [this](const QString& text) {
        draft_.provider.keyLifetime = parseDuration(text.toStdString());
        lifetimeIsValid_ = draft_.provider.keyLifetime || text.trimmed().isEmpty();
        check();
    });
    const auto addSwitch = [&](const QString& text, bool on, std::function<void(bool)> set) {
        auto* box = new QCheckBox(text);
        box->setChecked(on);
        connect(box, &QCheckBox::toggled, this, std::move(set));
        form->addRow(box);
    };
    ProviderSettings& provider = draft_.provider;
    addSwitch(tr("The provider ignores keys"), !provider.keys, [&provider](bool on) { provider.keys = !on; });
    addSwitch(tr("It refuses a changed payload"), provider.comparePayload,
              [&provider](bool on) { provider.comparePayload = on; });
    addSwitch(
        tr("The effect is a row in the same database"), provider.kind == ProviderKind::SameDatabase,
        [&provider](bool on) { provider.kind = on ? ProviderKind::SameDatabase : ProviderKind::External; });
    card->body().addLayout(form);
    form->setRowVisible(title, limits_.scenario);
    form->setRowVisible(processes, limits_.scenario);
    return card;
}

void CastDialog::listClients() {
    const QSignalBlocker quiet(clients_);
    clients_->clear();
    for (const Client& client : draft_.clients) {
        clients_->addItem(qt(client.name));
        if (client.name == form_->clientName()) {
            clients_->setCurrentRow(clients_->count() - 1);
        }
    }
    check();
}

Expected<Scenario> CastDialog::checked() const {
    if (!form_->mistake().isEmpty()) {
        return fail(form_->mistake().toStdString());
    }
    if (!lifetimeIsValid_) {
        return fail(tr("Write how long the provider keeps keys as in 90s, 24h or 7d.").toStdString());
    }
    return parseScenario(writeScenario(draft_), {});
}

void CastDialog::check() {
    const auto scenario = checked();
    remove_->setEnabled(draft_.clients.size() > 1 && !limits_.given.contains(form_->clientName()));
    ok_->setEnabled(scenario.has_value());
    mistake_->setText(scenario ? QString() : "✗ " + qt(scenario.error().message));
    mistake_->setVisible(!scenario);
}

} // namespace idemlab::ui
