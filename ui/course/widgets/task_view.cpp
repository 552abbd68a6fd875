#include "ui/course/widgets/task_view.h"

#include "ui/course/widgets/markdown.h"
#include "ui/course/widgets/tile_button.h"
#include "ui/exercise/pieces.h"
#include "ui/theme/announcer.h"

#include <QAction>
#include <QBoxLayout>
#include <QTimer>

namespace idemlab::ui {
namespace {

QString paragraphs(std::initializer_list<QString> parts) {
    QStringList list(parts);
    list.removeAll(QString());
    return list.join("\n\n");
}

bool changesCast(const course::Task& task) {
    using enum course::Freedom;
    return std::ranges::any_of(std::array{Keys, Retries, Clients, Requests, Provider},
                               [&](course::Freedom freedom) { return task.mayChange.contains(freedom); });
}

QString sourceLinks(const course::Lesson& lesson) {
    QStringList links;
    for (const std::string& source : lesson.sources) {
        const QUrl url(qt(source));
        links += QString("[%1](<%2>)").arg(url.host(QUrl::FullyEncoded), url.toString(QUrl::FullyEncoded));
    }
    return links.isEmpty() ? "" : TaskView::tr("Source: %1.").arg(links.join(", "));
}

} // namespace

TaskView::TaskView(TaskSession& session, QAction& editCast)
    : ScrollColumn(6), session_(session), text_(addText("taskText")), goal_(readableLabel()),
      findings_(new QVBoxLayout), feedback_(readableLabel()), failingRun_(new QPushButton),
      hint_(readableLabel({}, "notice")), solution_(readableLabel({}, "notice")) {
    goal_->setObjectName("goal");
    goal_->setFont(textFont(14, QFont::DemiBold));
    goal_->setContentsMargins(0, 4, 0, 0);
    if (const exercise::Assignment* const assignment = session.place().assignment()) {
        setFocusProxy(readableLabel(qt(assignment->task).trimmed()));
        column().addWidget(focusProxy());
    }
    column().addWidget(goal_);
    addOptions();
    findings_->setSpacing(2);
    findings_->setContentsMargins(16, 0, 0, 0);
    column().addLayout(findings_);
    feedback_->setObjectName("feedback");
    column().addWidget(feedback_);

    auto* buttons = new QHBoxLayout;
    column().addLayout(buttons);
    if (session.usesWorkbench() && changesCast(session.task())) {
        buttons->addWidget(makeButton("taskCast", tr("Clients…"), "", [this, &editCast] {
            if (session_.watchesOtherRun()) {
                session_.toggleRefutation();
            }
            editCast.trigger();
        }));
    }
    failingRun_->setObjectName("failingRun");
    failingRun_->setFocusPolicy(Qt::TabFocus);
    connect(failingRun_, &QPushButton::clicked, &session, &TaskSession::toggleRefutation);
    buttons->addWidget(failingRun_);
    buttons->addStretch();

    hint_->setObjectName("hintText");
    solution_->setObjectName("solutionText");
    column().addWidget(hint_);
    column().addWidget(solution_);
    after_ = addText("afterText");
    connect(&session, &TaskSession::changed, this, &TaskView::refresh);
    refresh();
    if (focusProxy() == nullptr) {
        setFocusProxy(text_->isHidden() ? goal_ : text_);
    }
}

MarkdownLabel* TaskView::addText(const char* name) {
    auto* label = new MarkdownLabel;
    label->setObjectName(name);
    connect(label, &MarkdownLabel::linkChosen, this, &TaskView::linkChosen);
    column().addWidget(label);
    return label;
}

void TaskView::addOptions() {
    const std::vector<std::string> texts = course::pickTexts(session_.task());
    // Short ones share a row, which leaves more room for the design.
    const auto fit = [&](std::size_t length) {
        return std::ranges::all_of(texts, [&](const std::string& text) { return text.size() <= length; });
    };
    const int across = texts.size() == 3 && fit(10) ? 3 : texts.size() % 2 == 0 && fit(18) ? 2 : 1;
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    column().addLayout(grid);
    for (std::size_t pick = 0; pick < texts.size(); ++pick) {
        auto* option = options_.emplace_back(new TileButton(qt(texts[pick])));
        const auto position = static_cast<int>(pick);
        option->setObjectName(QString("option%1").arg(pick + 1));
        option->setCheckable(true);
        connect(option, &TileButton::clicked, this, [this, pick] {
            session_.pick(pick);
            refreshOptions();
        });
        grid->addWidget(option, position / across, position % across);
        grid->setColumnStretch(position % across, 1);
    }
}

void TaskView::showText(QLabel* label, const QString& text) {
    if (!text.isEmpty() && text != label->text() && (label != feedback_ || !options_.empty())) {
        reveal(label);
    }
    label->setText(text);
    label->setHidden(text.isEmpty());
}

void TaskView::refresh() {
    const course::Lesson& lesson = *session_.place().lesson;
    const course::Task& task = session_.task();
    const bool done = session_.isDone();
    const bool last = session_.place().index + 1 == lesson.tasks.size();
    const QString opening = (qt(lesson.opening) + " " + sourceLinks(lesson)).trimmed();
    text_->setMarkdown(paragraphs({session_.place().index == 0 ? opening : "", qt(task.text)}));
    goal_->setText((done ? "✓ " : "○ ") + qt(task.goal));
    goal_->setAccessibleName((done ? tr("Done: %1") : tr("Goal: %1")).arg(qt(task.goal)));
    setLook(goal_, done ? "good" : "");

    refreshOptions();
    refreshFindings();
    refreshFeedback();
    showText(hint_, session_.hint().empty() ? ""
                                            : tr("Hint %1 of %2. %3")
                                                  .arg(session_.hintLevel())
                                                  .arg(course::hintLevels)
                                                  .arg(qt(session_.hint())));
    showText(solution_, session_.solutionShown() && done
                            ? tr("Solution viewed. %1").arg(task.solution ? qt(task.solution->text) : "")
                            : "");
    const QString takeaway = lesson.takeaway.empty() ? "" : tr("**To keep.** %1").arg(qt(lesson.takeaway));
    const bool wasHidden = after_->isHidden();
    after_->setMarkdown(done ? paragraphs({qt(task.after), last ? takeaway : ""}) : "");
    if (wasHidden && !after_->isHidden()) {
        reveal(after_);
    }
    announceNews();
}

void TaskView::showEvent(QShowEvent* event) {
    ScrollColumn::showEvent(event);
    announceNews();
}

void TaskView::announceNews() {
    // The session changes several times as it opens or judges, and only where it settles is worth hearing.
    // A new task changes the whole window, and Orca drops what arrives while it catches up with that.
    constexpr int catchUpMs = 1000;
    QTimer::singleShot(announced_.isEmpty() ? catchUpMs : 0, this, [this] {
        if (!isVisible() || session_.isJudging()) {
            return;
        }
        QStringList shown;
        for (const QLabel* label : findChildren<QLabel*>()) {
            if (label->isVisible() && label->focusPolicy() != Qt::NoFocus) {
                shown << (label->accessibleName().isEmpty() ? label->text() : label->accessibleName());
            }
        }
        const QStringList before = std::exchange(announced_, shown);
        shown.removeIf([&](const QString& text) { return before.contains(text); });
        announce(*this, shown.join('\n'));
    });
}

void TaskView::refreshOptions() {
    const std::vector<std::size_t>& picks = session_.draft().work.picks;
    for (std::size_t pick = 0; pick < options_.size(); ++pick) {
        const bool tried = std::ranges::count(picks, pick) > 0;
        const std::optional<bool> right = session_.verdictOn(pick);
        options_[pick]->setChecked(!picks.empty() && picks.back() == pick);
        if (tried && session_.isExploration()) {
            options_[pick]->setMark("●", "muted", tr("Opened"));
        } else if (right == true) {
            options_[pick]->setMark("✓", "good", tr("Right"));
        } else if (right == false && tried) {
            options_[pick]->setMark("✗", "bad", tr("Wrong"));
        } else {
            options_[pick]->setMark("○", "muted");
        }
    }
}

void TaskView::refreshFindings() {
    const auto& judgement = session_.judgement();
    std::vector<course::Finding> findings;
    if (judgement && session_.usesWorkbench()) {
        findings = judgement->findings;
    }
    const bool isChange = std::holds_alternative<course::ChangeTask>(session_.task().demand);
    if (!isChange && findings.size() == 1) {
        findings.clear(); // it would only repeat the goal
    }
    while (findings_->count() < std::ssize(findings)) {
        findings_->addWidget(readableLabel());
    }
    for (int index = 0; index < findings_->count(); ++index) {
        auto* label = static_cast<QLabel*>(findings_->itemAt(index)->widget());
        label->setHidden(index >= std::ssize(findings));
        if (index < std::ssize(findings)) {
            const auto& [text, standing, detail] = findings[static_cast<std::size_t>(index)];
            const bool failed = isChange && standing == course::Standing::Unmet;
            const QString mark = isChange && session_.isJudging()    ? "…"
                                 : standing == course::Standing::Met ? "✓"
                                 : failed                            ? "✗"
                                                                     : "○";
            label->setObjectName(QString("finding%1").arg(index + 1));
            label->setText(mark + " " + qt(text));
            label->setAccessibleName((mark == "✓"   ? tr("Met: %1")
                                      : mark == "✗" ? tr("Failed: %1")
                                                    : tr("Not yet met: %1"))
                                         .arg(qt(text)));
            setPlainTip(*label, qt(detail));
            setLook(label, mark == "✓" || mark == "✗" ? "" : "muted");
        }
    }
}

void TaskView::refreshFeedback() {
    const auto& judgement = session_.judgement();
    const course::Demand& demand = session_.task().demand;
    QString text = judgement ? qt(judgement->reason) : session_.isJudging() ? tr("Checking…") : "";
    const char* look = judgement && !judgement->passed ? "error" : "muted";
    if (judgement && std::holds_alternative<course::PredictTask>(demand)) {
        text = (judgement->passed ? tr("Right. %1") : tr("Not so. %1")).arg(text);
        look = judgement->passed ? "good" : "bad";
    } else if (const auto* const choose = std::get_if<course::ChooseTask>(&demand);
               choose != nullptr && judgement) {
        const QString why = qt(choose->options[session_.draft().work.picks.back()].why);
        text = why.isEmpty() ? text : why;
        text = choose->explore
                   ? text
                   : (judgement->passed ? tr("Right. %1") : tr("This run refutes it. %1")).arg(text);
        look = choose->explore ? "notice" : judgement->passed ? "good" : "error";
    } else if (!judgement && std::holds_alternative<course::StageTask>(demand)) {
        text.clear();
    } else if (session_.hasUnseenRefutation() && !session_.watchesOtherRun()) {
        text = tr("It fails in another run. %1").arg(text);
    }
    showText(feedback_, text);
    setLook(feedback_, look);
    failingRun_->setHidden(!session_.usesWorkbench() || session_.place().assignment() != nullptr ||
                           !(session_.watchesOtherRun() || session_.hasUnseenRefutation()));
    failingRun_->setText(session_.watchesOtherRun() ? tr("Back to my run") : tr("Open the failing run"));
}

} // namespace idemlab::ui
