#pragma once

#include "ui/document/document.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// The caption of the last bookmark at or before the playhead. One at the very end is about the outcome,
/// so it waits until that is shown.
[[nodiscard]] QString currentCaption(const Document& document);

/// Moves the playhead to the next bookmark, or with -1 to the one before.
void goToBookmark(Document& document, int direction);

/// Shows the current caption in the workbench, while the scenario has bookmarks.
class CaptionCard : public Card {
    Q_OBJECT
public:
    explicit CaptionCard(Document& document);

    /// Adds, changes or removes the bookmark at the playhead.
    [[nodiscard]] QAction* edit() const { return edit_; }
    void refresh();

private:
    void askForCaption();

    Document& document_;
    QAction* edit_;
    QLabel* text_;
};

} // namespace idemlab::ui
