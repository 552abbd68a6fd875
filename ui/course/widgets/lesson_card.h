#pragma once

#include "ui/course/session/task_session.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// The actions that the card shows as buttons. The Learn menu has them too.
struct LessonActions {
    QAction* map = nullptr;
    QAction* hint = nullptr;
    QAction* solution = nullptr;
    QAction* reset = nullptr;
    QAction* next = nullptr;
    QAction* handIn = nullptr;
    QAction* editCast = nullptr;
};

/// The lesson at the top left of the workbench: its tasks, the present one, and the ways on.
class LessonCard : public Card {
    Q_OBJECT
public:
    LessonCard(TaskSession& session, const LessonActions& actions, const std::set<std::string>& doneTasks);

Q_SIGNALS:
    void taskChosen(std::size_t index);
    void linkChosen(const QUrl& link, const QString& words);

private:
    void addTaskButtons(const std::set<std::string>& doneTasks);

    TaskSession& session_;
};

} // namespace idemlab::ui
