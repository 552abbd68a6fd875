#pragma once

#include "ui/course/session/task_session.h"
#include "ui/course/widgets/scroll_column.h"

class QLabel;
class QPushButton;

namespace idemlab::ui {

class MarkdownLabel;
class TileButton;

/// One task: its text, goal and options, and what the judge and the hints say.
class TaskView : public ScrollColumn {
    Q_OBJECT
public:
    /// `editCast` is offered where the task is to change a client or a request.
    TaskView(TaskSession& session, QAction& editCast);

Q_SIGNALS:
    void linkChosen(const QUrl& link, const QString& words);

protected:
    void showEvent(QShowEvent* event) override;

private:
    MarkdownLabel* addText(const char* name);
    void addOptions();
    void refresh();
    void refreshOptions();
    void refreshFindings();
    void refreshFeedback();
    void announceNews();
    void showText(QLabel* label, const QString& text);

    TaskSession& session_;
    MarkdownLabel* text_;
    QLabel* goal_;
    std::vector<TileButton*> options_;
    QBoxLayout* findings_;
    QLabel* feedback_;
    QPushButton* failingRun_;
    QLabel* hint_;
    QLabel* solution_;
    MarkdownLabel* after_ = nullptr;
    QStringList announced_;
};

} // namespace idemlab::ui
