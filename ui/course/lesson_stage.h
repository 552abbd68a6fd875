#pragma once

#include "ui/course/widgets/lesson_card.h"
#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// Arranges the workbench for one task.
class LessonStage : public QObject {
    Q_OBJECT
public:
    LessonStage(MainWindow& window, course::Workbook& workbook, const Place& place,
                const LessonActions& actions);

    /// Gives the workbench back. It is not the destructor's work, since by then the window may be half gone.
    void strike();

    [[nodiscard]] TaskSession& session() { return session_; }
    [[nodiscard]] LessonCard& card() const { return *card_; }

private:
    /// A column beside the code, with a switch above the code.
    void addSideColumn(const QString& title, Card* card, int width);
    /// Shown in place of the code, until the student asks for that.
    void addOutline(const course::Outline& outline);
    [[nodiscard]] QWidget* makeBlocks();
    void addAnswerForm(const exercise::Assignment& assignment, QAction& editCast);

    MainWindow& window_;
    TaskSession session_;
    LessonCard* card_;
    QAction* sideToggle_ = nullptr;
    std::vector<QWidget*> widgets_;
};

} // namespace idemlab::ui
