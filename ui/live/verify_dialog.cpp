#include "ui/live/verify_dialog.h"

#include "ui/live/live_session.h"
#include "ui/panels/cell_table.h"
#include "ui/theme/announcer.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace idemlab::ui {
namespace {

constexpr int verifyCheckCount = Names<live::Check>::all.size();

TableCell judgementCell(live::Judgement judgement) {
    switch (judgement) {
    case live::Judgement::Passed: return {VerifyDialog::tr("✓ passed"), Ink::Good};
    case live::Judgement::Failed: return {VerifyDialog::tr("✗ failed"), Ink::Bad};
    case live::Judgement::NotJudged: break;
    }
    return {VerifyDialog::tr("– not judged"), Ink::Muted};
}

/// The verifier names its options as the command line does.
QString inFormWords(const std::string& message) {
    QString text = qt(message);
    for (const auto& [option, field] :
         {std::pair("--allow-remote", VerifyDialog::tr("“Allow another host”")),
          std::pair("--other-account", VerifyDialog::tr("“Other account” set to")),
          std::pair("--id-field", VerifyDialog::tr("“ID field”")),
          std::pair("--timeout", VerifyDialog::tr("“Timeout”")),
          std::pair("--header", VerifyDialog::tr("“Header”")),
          std::pair("--body", VerifyDialog::tr("“Body”"))}) {
        text.replace(option, field);
    }
    return text;
}

QPushButton* namedButton(const char* name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

} // namespace

VerifyDialog::VerifyDialog(LiveSession& session, QWidget* parent)
    : QDialog(parent), timeout_(new QSpinBox), keysOptional_(new QCheckBox(tr("&Keys are optional"))),
      allowRemote_(new QCheckBox(tr("&Allow another host"))),
      run_(namedButton("verifyRun", tr("Run the checks"))),
      copy_(namedButton("verifyCopy", tr("Copy the report"))), summary_(wrappedLabel()),
      checks_(new CellTable(tr("Checks"), verifyCheckCount, verifyCheckCount)),
      detailCard_(new Card(tr("Finding"))), detail_(new QPlainTextEdit) {
    setWindowTitle(tr("Verify an endpoint"));
    summary_->setObjectName("verifySummary");
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    checks_->setObjectName("verifyChecks");
    detail_->setObjectName("verifyDetail");
    detail_->setAccessibleName(tr("What the check found"));
    detail_->setPlaceholderText(tr("Choose a check to see what it found, and the requests that show it."));
    detail_->setReadOnly(true);
    detail_->setFrameShape(QFrame::NoFrame);
    detail_->setTabChangesFocus(true);
    detail_->setFont(codeFont(11));

    auto* results = new QHBoxLayout;
    auto* card = new Card(tr("Checks"));
    card->body().addWidget(checks_);
    card->body().addStretch();
    card->setMinimumWidth(390);
    results->addWidget(card);
    detailCard_->body().addWidget(detail_);
    results->addWidget(detailCard_, 1);

    auto* column = new QVBoxLayout(this);
    column->addWidget(
        wrappedLabel(tr("This retries, races and reuses keys against a real charge endpoint. It makes "
                        "about twenty charges there, and over a hundred if the endpoint is unsafe."),
                     "muted"));
    column->addLayout(makeForm());
    column->addLayout(makeButtons(session));
    column->addWidget(summary_);
    column->addLayout(results, 1);
    resize(940, 640);

    connect(checks_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) { showDetail(current.row()); });
    connect(checks_, &CellTable::rowChosen, this, &VerifyDialog::showDetail);
    showChecks();
}

QLayout* VerifyDialog::makeForm() {
    auto* form = new QFormLayout;
    const auto field = [form](const char* name, const QString& label, const QString& text,
                              const QString& hint) {
        auto* edit = new QLineEdit(text);
        edit->setObjectName(name);
        edit->setPlaceholderText(hint);
        form->addRow(label, edit);
        return edit;
    };
    url_ =
        field("verifyUrl", tr("&Endpoint"), "http://127.0.0.1:8000/api/v1/charges", tr("The URL to POST to"));
    ledger_ = field("verifyLedger", tr("&Ledger"), {},
                    tr("Optional: the idemlab server that the endpoint uses as its provider"));
    body_ = field("verifyBody", tr("&Body"), qt(live::defaultVerifyBody), tr("JSON, or a form"));
    header_ = field("verifyHeader", tr("&Header"), {}, tr("Optional: Authorization: Bearer first"));
    otherAccount_ =
        field("verifyOther", tr("&Other account"), {}, tr("Optional: Authorization: Bearer second"));

    idField_ = new QLineEdit("id");
    idField_->setAccessibleName(tr("The field of a reply that holds its ID"));
    idField_->setMaximumWidth(140);
    timeout_->setAccessibleName(tr("Timeout in seconds"));
    timeout_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    timeout_->setRange(1, 3600);
    timeout_->setValue(10);
    timeout_->setSuffix(tr(" s"));
    auto* rest = new QHBoxLayout;
    rest->addWidget(idField_);
    rest->addSpacing(12);
    rest->addWidget(plainLabel(tr("Timeout")));
    rest->addWidget(timeout_);
    rest->addSpacing(12);
    keysOptional_->setObjectName("verifyKeysOptional");
    keysOptional_->setToolTip(tr("Leave out the check that a request with no key cannot repeat"));
    allowRemote_->setToolTip(tr("Let the checks make charges on a host other than this machine"));
    rest->addWidget(keysOptional_);
    rest->addSpacing(12);
    rest->addWidget(allowRemote_, 1);
    form->addRow(tr("ID field"), rest);
    return form;
}

QLayout* VerifyDialog::makeButtons(LiveSession& session) {
    QPushButton* asEndpoint = namedButton("verifyLive", tr("Test the live server"));
    QPushButton* asLedger = namedButton("verifyLiveLedger", tr("Use it as the ledger"));
    asEndpoint->setToolTip(tr("Run the checks on the window's own live server"));
    asLedger->setToolTip(tr("For an app whose provider is the window's live server, running no-key"));
    connect(asLedger, &QPushButton::clicked, this, [this, &session] { ledger_->setText(qt(session.url())); });
    connect(asEndpoint, &QPushButton::clicked, this, [this, &session] {
        url_->setText(qt(session.url() + "/api/v1/charges"));
        ledger_->setText(qt(session.url()));
        body_->setText(qt(live::defaultVerifyBody));
        header_->setText("Authorization: Bearer first");
        otherAccount_->setText("Authorization: Bearer second");
        idField_->setText("id");
        if (!running_) {
            runOrCancel();
        }
    });
    const auto offer = [&session, asEndpoint, asLedger] {
        asEndpoint->setVisible(!session.url().empty());
        asLedger->setVisible(!session.url().empty());
    };
    connect(&session, &LiveSession::changed, this, offer);
    connect(run_, &QPushButton::clicked, this, &VerifyDialog::runOrCancel);
    connect(copy_, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(qt(reportText(report_, false))); });
    setLook(run_, "primary");
    run_->setDefault(true);

    auto* row = new QHBoxLayout;
    for (QPushButton* button : {run_, asEndpoint, asLedger}) {
        button->setParent(this);
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(copy_);
    offer();
    return row;
}

live::VerifyOptions VerifyDialog::options() const {
    const auto text = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
    const auto headers = [&](const QLineEdit* edit) {
        return std::vector(text(edit).empty() ? 0 : 1, text(edit));
    };
    return {.url = text(url_),
            .ledger = text(ledger_),
            .body = text(body_),
            .headers = headers(header_),
            .otherAccount = headers(otherAccount_),
            .idField = text(idField_),
            .skipped = std::vector(keysOptional_->isChecked() ? 1 : 0, live::Check::MissingKey),
            .timeout = std::chrono::seconds(timeout_->value()),
            .allowRemote = allowRemote_->isChecked()};
}

void VerifyDialog::runOrCancel() {
    if (std::exchange(running_, true)) {
        runner_.request_stop();
        return;
    }
    report_ = {};
    summary_->setText(tr("Running…"));
    setLook(summary_, "muted");
    detailCard_->setTitle(tr("Finding"));
    detail_->clear();
    showChecks();
    runner_ = std::jthread([this, options = options()](const std::stop_token& stop) {
        const auto hear = [this](const live::CheckReport& check) {
            QMetaObject::invokeMethod(this, [this, check] {
                report_.checks.push_back(check);
                showChecks();
            });
        };
        QMetaObject::invokeMethod(this,
                                  [this, report = verifyEndpoint(options, hear, stop)] { finish(report); });
    });
}

void VerifyDialog::finish(const Expected<live::VerifyReport>& report) {
    running_ = false;
    report_ = report.value_or(live::VerifyReport{.trouble = report ? "" : report.error().message});
    const std::string& trouble = report_.trouble;
    summary_->setText(inFormWords(trouble.empty()
                                      ? summarySentence(report_) + " " + countingSentence(report_)
                                      : "✗ " + upperCase(trouble.substr(0, 1)) + trouble.substr(1)));
    setLook(summary_, report_.verdict() == "passed" ? "good" : "bad");
    announce(*this, summary_->text());
    showChecks();
    const auto flaw =
        std::ranges::find(report_.checks, live::Judgement::Failed, &live::CheckReport::judgement);
    const int row = flaw == report_.checks.end() ? 0 : static_cast<int>(flaw - report_.checks.begin());
    checks_->selectRow(row);
    showDetail(row);
}

void VerifyDialog::showChecks() {
    TableContent content;
    for (const live::Check check : allOf<live::Check>()) {
        const std::size_t row = content.rows.size();
        const TableCell pending{running_ && row == report_.checks.size() ? tr("running…") : "–", Ink::Muted};
        content.rows.push_back(
            {row < report_.checks.size() ? judgementCell(report_.checks[row].judgement) : pending,
             {qt(titleOf(check))}});
    }
    checks_->setContent(std::move(content));
    run_->setText(running_ ? tr("Cancel") : tr("Run the checks"));
    copy_->setEnabled(!running_ && !report_.checks.empty());
}

void VerifyDialog::showDetail(int row) {
    if (row < 0 || row >= std::ssize(report_.checks)) {
        return;
    }
    const live::CheckReport& check = report_.checks[row];
    detailCard_->setTitle(qt(titleOf(check.check)));
    QStringList paragraphs{inFormWords(check.finding)};
    if (!check.advice.empty()) {
        paragraphs << tr("To mend it: %1").arg(qt(check.advice));
    }
    for (const std::string& line : exchangeLines(check)) {
        paragraphs << qt(line).replace(" → ", "\n  → ");
    }
    detail_->setPlainText(paragraphs.join("\n\n"));
}

void VerifyDialog::done(int result) {
    runner_.request_stop();
    QDialog::done(result);
}

} // namespace idemlab::ui
