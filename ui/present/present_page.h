#pragma once

#include "ui/workbench/main_window.h"

namespace idemlab::ui {

class CaptionCard;
class CodeEditor;
class FittedText;

/// The ready demonstrations, in the order of a lecture.
[[nodiscard]] std::vector<Path> demonstrationFiles();

/// The document's run, full screen and in large type. Page Down alone leads through a whole lecture:
/// each step, then the outcome, then the next ready demonstration.
class PresentPage : public QWidget {
    Q_OBJECT
public:
    PresentPage(MainWindow& window, const CaptionCard& captions);

    void begin();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QWidget* makeHeader();
    [[nodiscard]] QWidget* makePanels();
    [[nodiscard]] QWidget* makeFooter();
    void arrange();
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
    const CaptionCard& captions_;
    Player& player_;
    bool presenting_ = false;
    Qt::WindowStates stateBefore_;
    TimelineView* timeline_;
    CodeEditor* code_;
    std::function<void()> followCode_;
    QBoxLayout* middle_;
    QBoxLayout* cards_ = nullptr;
    QWidget* panels_ = nullptr;
    QWidget* words_;
    QWidget* blank_;
    FittedText* title_;
    FittedText* caption_;
    FittedText* sentence_;
    QLabel* verdict_;
    QLabel* hint_;
};

} // namespace idemlab::ui
