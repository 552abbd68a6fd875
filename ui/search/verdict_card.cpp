#include "ui/search/verdict_card.h"

#include "ui/panels/outcome_panel.h"
#include "ui/timeline/timeline_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace idemlab::ui {
namespace {

constexpr int pauseAfterEditMs = 200;
// A search that nobody asked for must not fill the memory.
constexpr std::int64_t mostStatesUnasked = 500'000;

} // namespace

VerdictCard::VerdictCard(MainWindow& window)
    : Card(tr("In every order")), window_(window),
      find_(makeAction(this, "find", tr("&Find a failure"), tr("Ctrl+F"), [this] { findFailure(); })),
      cancel_(makeAction(this, "cancelSearch", tr("Cancel"), {},
                         [this] {
                             background_.stop();
                             wanted_ = false;
                             showState();
                         })),
      bounds_(makeAction(this, "bounds", tr("&Bounds of the search…"), {},
                         [this] {
                             askForChoices(&window_, choices_, [this](const SearchChoices& choices) {
                                 choices_ = choices;
                                 review();
                             });
                         })),
      verdict_(readableLabel()), detail_(wrappedLabel({}, "muted")), progress_(new QProgressBar) {
    find_->setToolTip(tr("Try every order of steps, and load the shortest run that fails"));
    bounds_->setIconText(tr("Bounds…"));
    verdict_->setObjectName("verdict");
    detail_->setObjectName("verdictDetail");
    detail_->setFont(textFont(12));
    detail_->setAlignment(Qt::AlignTop);
    // The code below must not move while someone types in it.
    detail_->setFixedHeight(2 * detail_->fontMetrics().lineSpacing());
    verdict_->setWordWrap(false);
    progress_->setRange(0, 0);
    progress_->setTextVisible(false);
    progress_->setFixedWidth(70);
    progress_->setAccessibleName(tr("Searching"));
    addTool(progress_);
    addTool(new ActionButton(cancel_, "link"));
    addTool(new ActionButton(bounds_, "link"));
    body().setSpacing(2);
    body().addWidget(verdict_);
    body().addWidget(detail_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    pause_.setSingleShot(true);
    pause_.setInterval(pauseAfterEditMs);
    ticker_.setInterval(100);
    connect(&pause_, &QTimer::timeout, this, [this] { startSearch(mostStatesUnasked); });
    connect(&ticker_, &QTimer::timeout, this, &VerdictCard::showState);
    connect(&window.document(), &Document::changed, this, &VerdictCard::review);
    connect(&window.document().player(), &Player::traceChanged, this, &VerdictCard::review);
    connect(&window, &MainWindow::panelsChanged, this, &VerdictCard::review);
    review();
}

void VerdictCard::review() {
    const Document& document = window_.document();
    const bool offered = window_.panels().contains(Panel::Search) && !document.isReadOnly();
    auto question =
        offered && !document.player().concealed() ? Question::about(document, choices_) : std::nullopt;
    if (parentWidget() != nullptr) {
        setVisible(offered);
    }
    find_->setVisible(offered);
    find_->setEnabled(question.has_value());
    if (question != question_) {
        question_ = std::move(question);
        background_.stop();
        answer_.reset();
        wanted_ = false;
        question_ ? pause_.start() : pause_.stop();
        Q_EMIT questionChanged();
    }
    showState();
}

void VerdictCard::startSearch(std::int64_t maxStates) {
    pause_.stop();
    answer_.reset();
    states_ = std::make_shared<std::atomic<std::int64_t>>();
    background_.start(
        [this, question = *question_, maxStates, states = states_](const std::stop_token& stop) {
            const auto progress = [&](std::int64_t soFar) {
                *states = soFar;
                return !stop.stop_requested();
            };
            return [this, answer = question.answer({.maxStates = maxStates, .onProgress = progress})] {
                answer_ = answer;
                showState();
                if (std::exchange(wanted_, false)) {
                    present();
                }
            };
        });
    ticker_.start();
}

void VerdictCard::findFailure() {
    if (answer_ && (!*answer_ || (*answer_)->verdict != Verdict::Unfinished)) {
        present();
        return;
    }
    wanted_ = true;
    startSearch(defaultMaxStates);
    showState();
}

void VerdictCard::present() {
    if (!*answer_) {
        window_.showError(answer_->error());
        return;
    }
    const SearchResult result = **answer_;
    if (!result.counterexample) {
        window_.showNotice(verdict_->text() + ". " + detail_->text());
        return;
    }
    Document& document = window_.document();
    Scenario failing = *result.counterexample;
    failing.design = document.scenario().design;
    failing.designSource = document.scenario().designSource;
    failing.expect.reset();
    document.change(std::move(failing), tr("Find a failure"));
    window_.showWorkbench();
    const auto& events = document.player().trace().events;
    const auto breaks =
        std::ranges::find_if(events, [](const Event& event) { return !event.violations.empty(); });
    document.player().setPlayhead(static_cast<std::size_t>(breaks - events.begin()) + 1);
    window_.showNotice(
        tr("This is a short run that fails. W says why, and Undo brings back your own staging."));
}

void VerdictCard::showVerdict(const QString& verdict, const char* look, const QString& detail) {
    verdict_->setText(verdict);
    setLook(verdict_, look);
    detail_->setText(detail);
    verdict_->setAccessibleDescription(detail);
    setPlainTip(*this, verdict + "\n" + detail);
}

void VerdictCard::showState() {
    const bool running = background_.isRunning();
    const auto count = [](std::int64_t states) { return QLocale().toString(static_cast<qlonglong>(states)); };
    if (!running) {
        ticker_.stop();
    }
    progress_->setVisible(running);
    cancel_->setVisible(running);
    if (!question_) {
        showVerdict(window_.document().error() ? tr("No verdict until the error is fixed")
                                               : tr("Hidden for now"),
                    "muted", {});
    } else if (running || pause_.isActive()) {
        showVerdict(tr("Searching…"), "muted",
                    running ? tr("%1 states so far.").arg(count(*states_)) : QString());
    } else if (!answer_) {
        showVerdict(tr("Cancelled"), "muted", tr("Find a failure starts the search again."));
    } else if (!*answer_) {
        showVerdict(tr("The search cannot run"), "muted", qt(answer_->error().message));
    } else if (const SearchResult& result = **answer_; result.verdict == Verdict::Broken) {
        showVerdict(tr("✗ Can break: %1").arg(titlesOf(result.violations)), "bad",
                    tr("Find a failure loads a short run that shows how."));
    } else if (result.verdict == Verdict::Holds) {
        showVerdict(choices_.wholeSuite ? tr("✓ Holds on the whole suite, within bounds")
                                        : tr("✓ Holds for these clients, within bounds"),
                    "good", tr("%1; %2 states.").arg(qt(boundsText(result.bounds)), count(result.states)));
    } else {
        showVerdict(tr("? Unfinished after %1 states").arg(count(result.states)), "muted",
                    result.states < defaultMaxStates / 2 ? tr("Find a failure searches further.")
                                                         : tr("Try smaller bounds."));
    }
}

} // namespace idemlab::ui
