#include "ui/staging/client_form.h"

#include "core/editing/cast.h"
#include "core/values/json.h"
#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace idemlab::ui {
namespace {

constexpr int fixedKey = static_cast<int>(Names<KeyPolicy>::all.size());

template <typename Field>
Field* named(const char* name) {
    auto* field = new Field;
    field->setObjectName(name);
    return field;
}

std::pair<Card*, QFormLayout*> formCard(const QString& title) {
    auto* card = new Card(title);
    auto* form = new QFormLayout;
    card->body().addLayout(form);
    return {card, form};
}

} // namespace

ClientForm::ClientForm(Scenario& scenario, const CastLimits& limits)
    : scenario_(scenario), limits_(limits),
      nothingOffered_(
          wrappedLabel(tr("This task keeps this client as it is. You may add another."), "muted")),
      name_(named<QLineEdit>("name")), keys_(named<QComboBox>("keys")), key_(named<QLineEdit>("key")),
      retries_(named<QSpinBox>("retries")), retryOn_(named<QLineEdit>("retryOn")),
      intent_(named<QComboBox>("intent")), account_(named<QLineEdit>("account")),
      request_(named<QComboBox>("request")), amount_(named<QSpinBox>("amount")),
      body_(named<QLineEdit>("body")), after_(named<QComboBox>("after")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(clientFields());
    column->addWidget(intentFields());
    column->addWidget(nothingOffered_);
    column->addStretch();
    for (QLineEdit* field : {name_, key_, retryOn_, account_, body_, request_->lineEdit()}) {
        connect(field, &QLineEdit::textChanged, this, &ClientForm::write);
    }
    connect(keys_, &QComboBox::activated, this, &ClientForm::write);
    connect(after_, &QComboBox::activated, this, &ClientForm::write);
    connect(retries_, &QSpinBox::valueChanged, this, &ClientForm::write);
    connect(intent_, &QComboBox::activated, this, &ClientForm::chooseIntent);
    connect(body_, &QLineEdit::textEdited, this, [this] {
        forgetRawBodies();
        showBodyMembers();
    });
    connect(amount_, &QSpinBox::valueChanged, this,
            [this](int amount) { setBodyMember("amount", amount > 0 ? amount : Value()); });
}

QWidget* ClientForm::clientFields() {
    const auto [card, form] = formCard(tr("Client"));
    keys_->addItems(
        {tr("One for the intent"), tr("A new one for each attempt"), tr("None"), tr("This one:")});
    key_->setAccessibleName(tr("Key"));
    retries_->setRange(-1, 1000);
    retries_->setSpecialValueText(tr("No limit"));
    retryOn_->setPlaceholderText(tr("such as no-reply, 5xx, 409"));
    form->addRow(tr("&Name"), name_);
    form->addRow(tr("&Key"), keys_);
    form->addRow(QString(), key_);
    form->addRow(tr("&Retries"), retries_);
    form->addRow(tr("Retries i&f"), retryOn_);
    return card;
}

QWidget* ClientForm::intentFields() {
    const auto [card, form] = formCard(tr("What it means to happen once"));
    request_->setEditable(true);
    request_->setInsertPolicy(QComboBox::NoInsert);
    request_->addItems({"POST /api/v1/charges", "POST /api/v1/refunds", "POST /api/v1/orders",
                        "POST /api/v1/emails", "POST /api/v1/reservations", "PUT /api/v1/balance",
                        "PATCH /api/v1/balance", "DELETE /api/v1/cards/card_1", "GET /api/v1/charges"});
    amount_->setRange(0, std::numeric_limits<int>::max());
    amount_->setSingleStep(1000);
    amount_->setSpecialValueText(tr("None"));
    body_->setFont(codeFont());
    body_->setMaxLength(std::numeric_limits<int>::max());
    form->addRow(tr("&Intent"), intent_);
    form->addRow(tr("Acc&ount"), account_);
    form->addRow(tr("&Endpoint"), request_);
    form->addRow(tr("A&mount in cents"), amount_);
    form->addRow(tr("&Body"), body_);
    form->addRow(tr("Ne&wer than"), after_);
    return card;
}

Client& ClientForm::client() const {
    return *std::ranges::find(scenario_.clients, client_, &Client::name);
}

Intent& ClientForm::intent() const {
    return *std::ranges::find(scenario_.intents, client().intent, &Intent::name);
}

void ClientForm::showClient(const std::string& name) {
    const QScopedValueRollback showing(showing_, true);
    client_ = name;
    mistake_.clear();
    name_->setText(qt(name));
    keys_->setCurrentIndex(client().key ? fixedKey : static_cast<int>(client().keys));
    key_->setText(qt(client().key.value_or("7c9e6679")));
    key_->setEnabled(client().key.has_value());
    retries_->setValue(client().retries.value_or(-1));
    retryOn_->setText(joined(client().retryOn));
    showIntent();
    showOfferedFields();
}

void ClientForm::showOfferedFields() {
    const bool all = !limits_.given.contains(client_);
    const auto offer = [](std::initializer_list<QWidget*> fields, bool offered) {
        for (QWidget* field : fields) {
            field->parentWidget()->findChild<QFormLayout*>()->setRowVisible(field, offered);
        }
    };
    offer({name_, intent_, account_, after_}, all);
    offer({keys_, key_}, all || limits_.keys);
    offer({retries_, retryOn_}, all || limits_.retries);
    offer({request_, amount_, body_}, all || limits_.requests);
    name_->parentWidget()->setHidden(keys_->isHidden() && retries_->isHidden());
    intent_->parentWidget()->setHidden(request_->isHidden());
    nothingOffered_->setVisible(name_->parentWidget()->isHidden() && request_->isHidden());
}

void ClientForm::showIntent() {
    const QScopedValueRollback showing(showing_, true);
    intent_->clear();
    after_->clear();
    after_->addItem(tr("No other intent"));
    for (const Intent& each : scenario_.intents) {
        intent_->addItem(qt(each.name), qt(each.name));
        if (each.name != intent().name) {
            after_->addItem(qt(each.name), qt(each.name));
        }
    }
    intent_->addItem(tr("A new intent, copied from this one"));
    intent_->setCurrentIndex(intent_->findData(qt(intent().name)));
    after_->setCurrentIndex(std::max(0, after_->findData(qt(intent().after))));
    account_->setText(qt(intent().account));
    request_->setEditText(qt(intent().method + " " + intent().path));
    body_->setText(qt(intent().body));
    showBodyMembers();
}

void ClientForm::showBodyMembers() {
    const QSignalBlocker quiet(amount_);
    const Value amount = parseJson(intent().body).value_or(Value())["amount"];
    amount_->setValue(amount.isInt()
                          ? static_cast<int>(std::clamp<std::int64_t>(amount.asInt(), 0, amount_->maximum()))
                          : 0);
}

void ClientForm::chooseIntent() {
    const QVariant chosen = intent_->currentData();
    const std::string name =
        chosen.isValid() ? chosen.toString().toStdString() : editing::addIntent(scenario_, intent());
    client().intent = name;
    showIntent();
    write();
}

void ClientForm::forgetRawBodies() {
    for (Client& each : scenario_.clients) {
        if (each.intent == client().intent) {
            each.rawBody.reset();
            each.laterBodies.clear();
        }
    }
}

void ClientForm::setBodyMember(const char* name, const Value& value) {
    if (const auto body = editing::withMember(intent().body, name, value)) {
        forgetRawBodies();
        body_->setText(qt(*body));
    }
}

void ClientForm::write() {
    if (showing_) {
        return;
    }
    mistake_.clear();
    const std::string name = name_->text().trimmed().toStdString();
    if (name.empty() || (name != client_ && std::ranges::count(scenario_.clients, name, &Client::name) > 0)) {
        mistake_ = tr("Each client needs a name of its own.");
    } else if (name != client_) {
        editing::renameClient(scenario_, std::exchange(client_, name), name);
    }
    const bool fixed = keys_->currentIndex() == fixedKey;
    key_->setEnabled(fixed);
    client().key = fixed ? std::optional(key_->text().toStdString()) : std::nullopt;
    client().keys = fixed ? KeyPolicy::PerIntent : static_cast<KeyPolicy>(keys_->currentIndex());
    client().retries = retries_->value() < 0 ? std::nullopt : std::optional(retries_->value());
    client().retryOn.clear();
    for (const QString& cause : retryOn_->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        client().retryOn.push_back(cause.toStdString());
    }

    const QString request = request_->currentText().simplified();
    intent().account = account_->text().trimmed().toStdString();
    intent().method = request.section(' ', 0, 0).toUpper().toStdString();
    intent().path = request.section(' ', 1).toStdString();
    intent().after = after_->currentData().toString().toStdString();
    const std::string typed = body_->text().trimmed().toStdString();
    if (const auto body = typed.empty() ? Expected<std::string>() : canonicalJson(typed)) {
        intent().body = *body;
    } else {
        mistake_ = tr("The body is not JSON: %1").arg(qt(body.error().message));
    }
    Q_EMIT changed();
}

} // namespace idemlab::ui
