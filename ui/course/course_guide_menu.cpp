#include "ui/course/course_guide.h"

#include <QDateTime>
#include <QMenu>

namespace idemlab::ui {

void CourseGuide::addActions() {
    const auto onTask = [this](void (TaskSession::*act)()) {
        return [this, act] {
            // Whoever asks for a hint keeps their place.
            if (act != &TaskSession::askForHint || !stage_->card().isVisible()) {
                window_.showWorkbench();
            }
            (stage_->session().*act)();
        };
    };
    QAction* start = makeAction(this, "startCourse", tr("Start the course"), {}, [this] { showMap(); });
    start->setToolTip(
        tr("Short lessons from the first timeout to a handler of your own. Predict, break, fix, prove."));
    window_.welcome().addEntry(start, 10);

    actions_ = {
        .map = makeAction(this, "map", tr("Course &map"), tr("Ctrl+M"), [this] { showMap(); }),
        .hint = makeAction(this, "hint", tr("&Hint"), tr("F2"), onTask(&TaskSession::askForHint)),
        .solution =
            makeAction(this, "solution", tr("Show &solution"), {}, onTask(&TaskSession::showSolution)),
        .reset = makeAction(this, "resetTask", tr("&Reset the task"), {}, onTask(&TaskSession::reset)),
        .next = makeAction(this, "next", tr("&Next"), tr("Ctrl+Return"),
                           [this] {
                               const auto next = nextPlace();
                               next ? enter(*next) : showMap();
                           }),
        .handIn = makeAction(this, "handIn", tr("Hand &in…"), {}, [this] { handIn(); }),
        .editCast = window_.staging().editCast()};
    connect(actions_.reset, &QAction::triggered, this, [this] {
        if (!stage_->session().attempts().empty()) {
            window_.showNotice(tr("What you had is kept under Learn > Earlier attempts."));
        }
    });
    actions_.map->setIconText(tr("Map"));
    actions_.solution->setIconText(tr("Solution"));
    actions_.reset->setIconText(tr("Reset"));
    actions_.reset->setToolTip(tr("Start this task again"));
    actions_.solution->setToolTip(tr("Show a solution. Your workbook records that you saw it."));

    QMenu& menu = window_.menu(MainWindow::Menu::Learn);
    menu.addActions({actions_.map, makeAction(this, "pages", tr("&Glossary and guides"), tr("Ctrl+G"),
                                              [this] { followLink(QUrl("page:glossary")); })});
    menu.addSeparator();
    goToTask_ = makeAction(this, "goToTask", tr("Go to the &task"), tr("Ctrl+3"), [this] {
        window_.showWorkbench();
        stage_->card().setFocus(Qt::ShortcutFocusReason);
    });
    menu.addActions({goToTask_, actions_.next, actions_.hint, actions_.solution, actions_.reset});
    attempts_ = menu.addMenu(tr("&Earlier attempts"));
    attempts_->setObjectName("attemptsMenu");
    connect(attempts_, &QMenu::aboutToShow, this, [this] { fillAttempts(*attempts_); });
    menu.addSeparator();
    menu.addAction(actions_.handIn);
    refreshActions();
}

void CourseGuide::refreshActions() {
    const TaskSession* const session = stage_ ? &stage_->session() : nullptr;
    for (QAction* action : {goToTask_, actions_.next, actions_.reset, attempts_->menuAction()}) {
        action->setEnabled(session != nullptr);
    }
    actions_.solution->setEnabled(session != nullptr && session->canShowSolution());
    actions_.hint->setEnabled(session != nullptr && session->canHint());
    if (session != nullptr) {
        const auto next = nextPlace();
        const bool sameLesson = next && next->lesson == session->place().lesson;
        const QString nextLesson = session->place().lesson->kind == course::LessonKind::Incident
                                       ? tr("&Next puzzle")
                                       : tr("&Next lesson");
        actions_.next->setText(sameLesson ? tr("&Next task") : next ? nextLesson : tr("Fi&nish"));
        actions_.next->setIconText(!session->isDone() ? tr("Skip")
                                   : sameLesson       ? tr("Next")
                                                      : actions_.next->text().remove('&'));
    }
}

void CourseGuide::fillAttempts(QMenu& menu) {
    const std::array<QString, Names<course::Occasion>::all.size()> occasions{
        tr("%1, when it passed"), tr("%1, before a reset"), tr("%1, before the solution"),
        tr("%1, in another window")};
    menu.clear();
    for (const course::Attempt& attempt : stage_->session().attempts()) {
        const QString time =
            QLocale().toString(QDateTime::fromSecsSinceEpoch(attempt.time), QLocale::ShortFormat);
        menu.addAction(occasions[static_cast<std::size_t>(attempt.occasion)].arg(time), this,
                       [this, draft = attempt.draft] { stage_->session().restore(draft); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
    }
}

} // namespace idemlab::ui
