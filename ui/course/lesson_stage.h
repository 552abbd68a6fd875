#pragma once

#include "ui/course/widgets/lesson_card.h"
#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// Arranges the workbench for one task, for as long as it lives.
class LessonStage : public QObject {
    Q_OBJECT
public:
    LessonStage(MainWindow& window, course::Workbook& workbook, const Place& place,
                const LessonActions& actions);
    ~LessonStage() override;

    [[nodiscard]] TaskSession& session() { return session_; }
    [[nodiscard]] LessonCard& card() const { return *card_; }

private:
    /// A column beside the code, with a switch above the code. Only one shows at a time.
    void addSideColumn(const char* name, const QString& title, Card* card, int width);
    void addBlocks(const course::BlockSet& set);
    void addAnswerForm(const exercise::Assignment& assignment);

    MainWindow& window_;
    TaskSession session_;
    LessonCard* card_;
    QActionGroup* sideColumns_;
    std::vector<QWidget*> widgets_;
};

} // namespace idemlab::ui
