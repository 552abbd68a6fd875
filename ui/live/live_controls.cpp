#include "ui/live/live_controls.h"

#include "core/payments/api/form.h"
#include "core/payments/api/headers.h"
#include "core/values/escaping.h"
#include "core/values/json.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpressionValidator>
#include <QSpinBox>
#include <QUuid>

namespace idemlab::ui {
namespace {

QString shortRandomKey() {
    return QUuid::createUuid().toString(QUuid::Id128).left(8);
}

/// Such as "hold at after-effect" or "c1.1 at after-effect", for each entry of the list.
QStringList faultPhrases(const Value& list, std::string_view subject) {
    constexpr qsizetype mostNamed = 4;
    QStringList phrases;
    for (const auto& [position, entry] : list.isArray() ? list.asArray() : Array()) {
        if (phrases.size() == mostNamed) {
            return phrases << LiveControls::tr("%1 more").arg(list.asArray().size() - mostNamed);
        }
        const std::string at = live::textOf(entry, "at");
        phrases << qt(live::textOf(entry, subject) + (at.empty() ? "" : " at " + at));
    }
    return phrases;
}

} // namespace

LiveControls::LiveControls(LiveSession& session)
    : session_(session), key_(new QLineEdit(shortRandomKey())), amount_(new QSpinBox),
      armed_(readableLabel()), release_(makeAction(this, "liveRelease", tr("Release"), {},
                                                   [this] { session_.control("DELETE", "faults"); })) {
    auto* column = new QVBoxLayout(this);
    setFocusProxy(key_);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(makeRequestFields());
    column->addLayout(makeSendButtons());
    column->addSpacing(2);
    column->addWidget(plainLabel(tr("FAULT FOR THE NEXT REQUEST"), "heading"));
    column->addLayout(makeFaultButtons());

    auto* state = new QHBoxLayout;
    armed_->setObjectName("liveArmed");
    release_->setToolTip(tr("Disarm every fault, and let held requests go on"));
    state->addWidget(armed_, 1);
    state->addWidget(new ActionButton(release_, "link"));
    state->addWidget(new ActionButton(clockAction(), "link"));
    column->addLayout(state);
    connect(&session, &LiveSession::changed, this, &LiveControls::refresh);
    refresh();
}

QLayout* LiveControls::makeRequestFields() {
    key_->setObjectName("liveKey");
    key_->setAccessibleName(tr("Idempotency key"));
    key_->setPlaceholderText(tr("no key"));
    key_->setFont(codeFont());
    key_->setMaxLength(live::maxKeyLength);
    key_->setValidator(new QRegularExpressionValidator(QRegularExpression("[ !#-~]*"), key_));
    amount_->setObjectName("liveAmount");
    amount_->setAccessibleName(tr("Amount in cents"));
    amount_->setToolTip(amount_->accessibleName());
    amount_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    amount_->setRange(1, 999'999);
    amount_->setSingleStep(1000);
    amount_->setValue(5000);
    QAction* renew =
        makeAction(this, "liveNewKey", tr("New"), {}, [this] { key_->setText(shortRandomKey()); });
    renew->setToolTip(tr("Make a new key"));

    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Key"), "muted"));
    row->addWidget(key_, 1);
    row->addWidget(new ActionButton(renew, "link"));
    row->addWidget(plainLabel(tr("Amount"), "muted"));
    row->addWidget(amount_);
    return row;
}

QLayout* LiveControls::makeSendButtons() {
    QAction* once =
        makeAction(this, "liveSend", tr("Send"), {}, [this] { session_.charge(key(), body(), 1); });
    QAction* twice =
        makeAction(this, "liveRace", tr("Send two"), {}, [this] { session_.charge(key(), body(), 2); });
    QAction* copy = makeAction(this, "liveCopyCurl", tr("Copy curl"), {}, [this] { copyCurl(); });
    once->setToolTip(tr("POST this charge. Send it again to retry"));
    twice->setToolTip(tr("POST this charge twice at the same moment"));
    copy->setToolTip(tr("Copy a command that sends this charge from a terminal"));
    connect(key_, &QLineEdit::returnPressed, once, &QAction::trigger);

    auto* row = new QHBoxLayout;
    row->addWidget(new ActionButton(once, "primary"), 1);
    row->addWidget(new ActionButton(twice), 1);
    row->addWidget(new ActionButton(copy), 1);
    return row;
}

QLayout* LiveControls::makeFaultButtons() {
    const std::array actions{
        faultAction("drop-reply", tr("Drop reply"), tr("Do all the work, then close the connection")),
        faultAction("drop-request", tr("Drop request"), tr("Close the connection, and do nothing")),
        pointAction("hold", tr("Hold"), tr("Keep the worker waiting until you release it")),
        pointAction("crash", tr("Crash"), tr("Kill the worker; the server lives on")),
        faultAction("provider-timeout", tr("Provider timeout"),
                    tr("The provider charges, but its answer is lost")),
        faultAction("store-down", tr("Store down"), tr("Every statement of that request fails"))};
    auto* grid = new QGridLayout;
    grid->setSpacing(6);
    for (int i = 0; i < std::ssize(actions); ++i) {
        grid->addWidget(new ActionButton(actions[i]), i / 2, i % 2);
        grid->setColumnStretch(i % 2, 1);
    }
    return grid;
}

QAction* LiveControls::faultAction(const char* fault, const QString& text, const QString& tip) {
    QAction* action = makeAction(this, ("live-" + std::string(fault)).c_str(), text, {},
                                 [this, fault] { session_.control("POST", "faults", {{"fault", fault}}); });
    action->setToolTip(tip);
    return action;
}

QAction* LiveControls::pointAction(const char* fault, const QString& text, const QString& tip) {
    auto* menu = new QMenu(text, this);
    for (const auto& point : {std::pair("first-write", tr("Before its first write")),
                              std::pair("before-effect", tr("Before the charge")),
                              std::pair("after-effect", tr("After the charge")),
                              std::pair("before-reply", tr("Before the reply"))}) {
        menu->addAction(makeAction(this, ("live-" + std::string(fault) + "-" + point.first).c_str(),
                                   point.second, {}, [this, fault, at = point.first] {
                                       session_.control("POST", "faults", {{"fault", fault}, {"at", at}});
                                   }));
    }
    menu->menuAction()->setObjectName(QString("live-") + fault);
    menu->menuAction()->setToolTip(tip);
    return menu->menuAction();
}

QAction* LiveControls::clockAction() {
    auto* menu = new QMenu(tr("Clock"), this);
    for (const int seconds : {60, 3600, 25 * 3600}) {
        const std::string span = formatDuration(seconds);
        menu->addAction(
            makeAction(this, ("live-jump-" + span).c_str(), tr("Jump %1").arg(qt(span)), {},
                       [this, seconds] { session_.control("POST", "clock", {{"advance", seconds}}); }));
    }
    menu->menuAction()->setObjectName("liveClock");
    menu->menuAction()->setToolTip(tr("Move the server's clock, so that leases and records expire"));
    return menu->menuAction();
}

std::string LiveControls::key() const {
    return key_->text().trimmed().toStdString();
}

std::string LiveControls::body() const {
    return writeJson(Array{{"amount", amount_->value()}, {"currency", "USD"}});
}

void LiveControls::copyCurl() {
    const QString header = key().empty() ? "" : " -H " + qt(shellWord("Idempotency-Key: " + key()));
    QApplication::clipboard()->setText(
        QString("curl -i %1/api/v1/charges%2 -H 'Content-Type: application/json' -d %3")
            .arg(qt(session_.url()), header, qt(shellWord(body()))));
    Q_EMIT noticed(tr("Copied: %1").arg(QApplication::clipboard()->text()));
}

void LiveControls::refresh() {
    const QStringList armed = faultPhrases(session_.status().faults["armed"], "fault");
    const QStringList held = faultPhrases(session_.status().faults["holding"], "attempt");
    QStringList lines;
    if (!armed.isEmpty()) {
        lines << tr("Armed: %1").arg(armed.join(", "));
    }
    if (!held.isEmpty()) {
        lines << tr("Held: %1").arg(held.join(", "));
    }
    armed_->setText(lines.isEmpty() ? tr("Nothing is armed.") : lines.join('\n'));
    setLook(armed_, lines.isEmpty() ? "muted" : "");
    release_->setText(held.isEmpty() ? tr("Disarm") : tr("Release"));
    release_->setVisible(!lines.isEmpty());
}

} // namespace idemlab::ui
