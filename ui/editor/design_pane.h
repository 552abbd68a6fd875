#pragma once

#include "ui/document/document.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

class CellTable;
class CodeEditor;

/// Keeps an editor's lit line and worker markers at the player's playhead, while `valid` says that its
/// text is the trace's. Gives the function that does so, to call when `valid` changes.
std::function<void()> followPlayer(CodeEditor& editor, Player& player, std::function<bool()> valid);

/// The document's design: its code, its error, and the selected worker's variables.
class DesignPane : public Card {
    Q_OBJECT
public:
    explicit DesignPane(Document& document);

    [[nodiscard]] CodeEditor& editor() const { return *editor_; }
    /// Another way to edit the design, shown above the code while the returned action is checked.
    QAction* addView(const QString& title, QWidget* view);
    /// For a lesson that holds the design fixed.
    void setLocked(bool locked);
    void setVariablesShown(bool shown);

private:
    void refresh();
    void showHandler();

    Document& document_;
    CodeEditor* editor_;
    QAction* insert_;
    QLabel* error_;
    QWidget* variablesRule_;
    QLabel* variablesHeading_;
    CellTable* variables_;
    std::function<void()> followPlayhead_;
    Path shownPath_;
    bool locked_ = false;
};

} // namespace idemlab::ui
