#include "ui/live/live_card.h"

#include "core/payments/api/form.h"
#include "core/trace/terms.h"
#include "ui/live/live_controls.h"
#include "ui/theme/announcer.h"
#include "ui/workbench/main_window.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QSpinBox>

namespace idemlab::ui {
namespace {

constexpr auto livePortSetting = "livePort";

} // namespace

LiveCard::LiveCard(MainWindow& window)
    : Card(tr("Live server")), window_(window), state_(wrappedLabel()), ledger_(readableLabel({}, "muted")),
      duplicate_(readableLabel({}, "bad")), design_(new QComboBox), port_(new QSpinBox),
      stop_(makeAction(this, "liveStop", tr("Stop"), {}, [this] { session_.stop(); })), setup_(makeSetup()) {
    auto* controls = new LiveControls(session_);
    controls_ = controls;
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    state_->setObjectName("liveState");
    state_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    state_->setFocusPolicy(Qt::StrongFocus);
    ledger_->setObjectName("liveLedger");
    duplicate_->setObjectName("liveDuplicate");
    addTool(new ActionButton(stop_, "link"));
    addTool(new ActionButton(makeAction(this, "liveLeave", tr("Close"), {}, [this] { leave(); }), "link"));
    for (QWidget* part : std::initializer_list<QWidget*>{state_, ledger_, setup_, controls_, duplicate_}) {
        body().addWidget(part);
    }
    hide();

    connect(controls, &LiveControls::noticed, &window, &MainWindow::showNotice);
    connect(&session_, &LiveSession::changed, this, &LiveCard::refresh);
    connect(&session_, &LiveSession::started, this, &LiveCard::showTrace);
    connect(&session_, &LiveSession::grew, this, &LiveCard::follow);
    connect(&session_, &LiveSession::failed, this,
            [this](const QString& reason) { window_.showError({reason.toStdString()}); });
    connect(&window.document().player(), &Player::traceChanged, this, &LiveCard::refresh);
    connect(&window.document(), &Document::closing, this, &LiveCard::leave);
    connect(&window.document(), &Document::changed, this, [this] {
        if (shown_ && window_.document().player().sharedTrace() != shown_) {
            leave();
        }
    });
    refresh();
}

QWidget* LiveCard::makeSetup() {
    design_->setObjectName("liveDesign");
    design_->setAccessibleName(tr("Design to serve"));
    design_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    port_->setObjectName("livePort");
    port_->setAccessibleName(tr("Port"));
    port_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    port_->setRange(0, 65535);
    port_->setSpecialValueText(tr("any"));
    port_->setValue(QSettings().value(livePortSetting, live::usualPort).toInt());

    auto* setup = new QWidget;
    auto* column = new QVBoxLayout(setup);
    auto* row = new QHBoxLayout;
    column->setContentsMargins(0, 4, 0, 0);
    row->addWidget(plainLabel(tr("Design"), "muted"));
    row->addWidget(design_, 1);
    row->addWidget(plainLabel(tr("Port"), "muted"));
    row->addWidget(port_);
    column->addLayout(row);
    setup->setFocusProxy(new ActionButton(
        makeAction(this, "liveStart", tr("Start the server"), {}, [this] { start(); }), "primary"));
    column->addWidget(setup->focusProxy());
    return setup;
}

void LiveCard::enter() {
    const bool fromWelcome = window_.currentPage() == &window_.welcome();
    if (isHidden()) {
        const bool hasOwn = !fromWelcome && !window_.document().isReadOnly();
        design_->clear();
        design_->addItem(tr("As in the editor"));
        for (const BuiltIn& builtIn : builtInDesigns()) {
            design_->addItem(qt(builtIn.name));
        }
        design_->setCurrentIndex(hasOwn ? 0 : design_->count() - 1);
    }
    window_.showWorkbench();
    show();
    if (session_.phase() != LiveSession::Phase::Stopped) {
        controls_->setFocus();
    } else if (fromWelcome) {
        // There is no design of the user's own to choose, and the blank scenario would only puzzle.
        start();
    } else {
        setup_->setFocus();
    }
}

void LiveCard::leave() {
    session_.stop();
    hide();
    if (std::exchange(shown_, nullptr) == window_.document().player().sharedTrace()) {
        window_.document().leaveTrace();
    }
    refresh();
}

void LiveCard::start() {
    const Document& document = window_.document();
    const auto design =
        design_->currentIndex() > 0
            ? loadDesign(design_->currentText().toStdString())
            : compileDesign(document.designText(), document.designTitle().toStdString() + ".php");
    if (!design) {
        window_.showError(design.error());
        return;
    }
    QSettings().setValue(livePortSetting, port_->value());
    session_.start(*design, port_->value());
}

void LiveCard::showTrace() {
    shown_ = session_.history().trace();
    window_.document().showTrace(shown_, session_.design()->source);
    controls_->setFocus();
}

void LiveCard::follow(std::size_t stepsForgotten) {
    Player& player = window_.document().player();
    if (stepsForgotten == 0) {
        player.grew();
    } else {
        const std::size_t playhead = player.playhead() - std::min(player.playhead(), stepsForgotten);
        const bool following = player.atEnd();
        shown_ = session_.history().trace();
        player.show(shown_, following ? std::nullopt : std::optional(playhead));
    }
}

void LiveCard::refresh() {
    const bool serving = session_.phase() == LiveSession::Phase::Serving;
    if (serving) {
        state_->setText(tr("● Listening on %1").arg(qt(session_.url())));
    } else if (shown_) {
        state_->setText(tr("Stopped. A new server starts with no records. Close goes back to your scenario "
                           "and its design."));
    } else {
        state_->setText(
            tr("Serve a design over real HTTP, on this machine only, and watch its requests here."));
    }
    setLook(state_, serving ? "good" : "");
    ledger_->setText(ledgerText());
    ledger_->setVisible(shown_ && !window_.document().player().concealed());
    const auto& duplicate = session_.history().duplicate();
    duplicate_->setText(duplicate ? tr("✗ %1 is a second %2 for %3, under one key.")
                                        .arg(qt(idLabel(duplicate->effect.id)),
                                             qt(termFor(duplicate->effect.operation)), qt(duplicate->intent))
                                  : QString());
    duplicate_->setVisible(duplicate && !ledger_->isHidden());
    stop_->setVisible(serving);
    setup_->setVisible(!serving);
    setup_->setEnabled(session_.phase() == LiveSession::Phase::Stopped);
    controls_->setVisible(serving);
    if (std::exchange(serving_, serving) != serving && serving) {
        announce(*this, state_->text());
    }
}

QString LiveCard::ledgerText() const {
    const LiveStatus& status = session_.status();
    std::vector<std::string> counts;
    for (const auto& [kind, count] : status.counts.isArray() ? status.counts.asArray() : Array()) {
        counts.push_back(countedEffects(
            count.asInt(), parseName<Operation>(live::keyText(kind)).value_or(Operation::Charge)));
    }
    QString text = counts.empty() ? tr("The ledger is empty.") : tr("The ledger has %1.").arg(joined(counts));
    if (session_.history().lastStep() == 0 && session_.phase() == LiveSession::Phase::Serving) {
        text = tr("Press Send, or paste the curl command in a terminal.");
    }
    return status.untraced == 0 && session_.history().isWhole()
               ? text
               : text + tr(" Under this load the timeline and the panels show only a recent sample.");
}

} // namespace idemlab::ui
