#pragma once

#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// The ready demonstrations, in the order of a lecture.
[[nodiscard]] std::vector<Path> demonstrationFiles();

/// The document's run, full screen and in large type. Page Down alone leads through a whole lecture:
/// each step, then the outcome, then the next ready demonstration.
class PresentPage : public QWidget {
    Q_OBJECT
public:
    explicit PresentPage(MainWindow& window);

    void begin();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QWidget* makeHeader();
    [[nodiscard]] QWidget* makePanels();
    [[nodiscard]] QWidget* makeFooter();
    void addKeys();
    void forward();
    void back();
    /// Gives whether there is a demonstration that far from the one on show.
    bool goToDemonstration(int offset);
    void rewind();
    void setBlank(bool blank);
    void end();
    void refresh();

    MainWindow& window_;
    Player& player_;
    bool presenting_ = false;
    Qt::WindowStates stateBefore_;
    TimelineView* timeline_;
    QWidget* panels_ = nullptr;
    QWidget* blank_;
    QLabel* title_;
    QLabel* caption_;
    QLabel* sentence_;
    QLabel* verdict_;
    QLabel* hint_;
};

} // namespace idemlab::ui
