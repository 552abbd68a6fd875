#include "ui/course/widgets/lesson_card.h"

#include "ui/course/widgets/task_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>

namespace idemlab::ui {
namespace {

constexpr std::size_t mostTaskButtons = 7;

QString lessonHeading(const Place& place) {
    const std::size_t number = place.lessonNumber();
    const std::size_t count = place.syllabus->lessons(place.lesson->kind).size();
    if (number == 0) {
        return QCoreApplication::translate("Course", "Assignment");
    }
    return (place.lesson->kind == course::LessonKind::Incident
                ? QCoreApplication::translate("Course", "Incident %1 of %2")
                : QCoreApplication::translate("Course", "Lesson %1 of %2"))
        .arg(number)
        .arg(count);
}

} // namespace

LessonCard::LessonCard(TaskSession& session, const LessonActions& actions,
                       const std::set<std::string>& doneTasks)
    : Card(lessonHeading(session.place())), session_(session) {
    setObjectName("lessonCard");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    addTaskButtons(doneTasks);
    addTool(new ActionButton(actions.map, "link"));
    QLabel* title = wrappedLabel(qt(shortened(session.place().lesson->title, 120)), "title");
    title->setObjectName("lessonTitle");
    auto* view = new TaskView(session, *actions.editCast);
    connect(view, &TaskView::linkChosen, this, &LessonCard::linkChosen);
    // With the title inside, the card's height does not depend on its width, and so it can shrink.
    view->column().insertWidget(0, title);
    body().addWidget(view, 1);
    setFocusProxy(view);

    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(0, 4, 0, 2);
    footer->setSpacing(4);
    body().addLayout(footer);
    const bool isExercise = session.place().assignment() != nullptr;
    auto* help = new ActionButton(isExercise ? actions.handIn : actions.hint);
    auto* solution = new ActionButton(actions.solution, "link");
    auto* next = new ActionButton(actions.next);
    footer->addWidget(help);
    footer->addWidget(solution);
    footer->addWidget(new ActionButton(actions.reset, "link"));
    footer->addStretch();
    footer->addWidget(next);
    const auto follow = [=, &session] {
        help->setVisible(isExercise || session.canHint());
        solution->setVisible(session.canShowSolution());
        setLook(next, session.isDone() ? "primary" : "");
    };
    connect(&session, &TaskSession::changed, this, follow);
    follow();
}

void LessonCard::addTaskButtons(const std::set<std::string>& doneTasks) {
    const Place& place = session_.place();
    const std::size_t count = place.lesson->tasks.size();
    const std::size_t shown = count > 1 ? std::min(count, mostTaskButtons) : 0;
    const std::size_t first = std::min(place.index - std::min(place.index, shown / 2), count - shown);
    for (std::size_t index = first; index < first + shown; ++index) {
        auto* button = new QPushButton;
        const bool wasDone = doneTasks.contains(place.at(index).id());
        button->setObjectName(QString("task%1").arg(index + 1));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setFixedWidth(22);
        setLook(button, "link");
        const auto follow = [this, button, index, wasDone] {
            const bool current = index == session_.place().index;
            const bool done = wasDone || (current && session_.isDone());
            // A later goal, such as "Make it charge twice", would give an open prediction away.
            const QString goal = session_.predictionOpen() ? "" : qt(session_.place().at(index).task().goal);
            button->setText(done ? "✓" : QString::number(index + 1));
            button->setChecked(current);
            button->setAccessibleName((done ? tr("Task %1, done") : tr("Task %1")).arg(index + 1));
            setPlainTip(*button, goal);
        };
        connect(&session_, &TaskSession::changed, this, follow);
        connect(button, &QPushButton::clicked, this, [this, index] { Q_EMIT taskChosen(index); });
        follow();
        addTool(button);
    }
}

} // namespace idemlab::ui
