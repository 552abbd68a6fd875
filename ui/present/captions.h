#pragma once

#include "ui/document/document.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// Moves the playhead to the next bookmark, or with -1 to the one before.
void goToBookmark(Document& document, int direction);

class FittedText;

/// Shows the current caption in the workbench, while the scenario has bookmarks.
class CaptionCard : public Card {
    Q_OBJECT
public:
    explicit CaptionCard(Document& document);

    /// Adds, changes or removes the bookmark at the playhead.
    [[nodiscard]] QAction* edit() const { return edit_; }
    /// The caption of the last bookmark at or before the playhead. One at the very end is about the outcome,
    /// so it waits until that is shown.
    [[nodiscard]] QString caption() const;
    /// Whether the run so far is still the one that the captions were written for.
    [[nodiscard]] bool fitsRun() const;
    /// Takes the run on show to be that one.
    void adoptRun();

private:
    void askForCaption();
    void compareRuns();
    void refresh();

    Document& document_;
    QAction* edit_;
    FittedText* text_;
    std::shared_ptr<const Trace> captionedRun_;
    std::optional<std::size_t> stepsAlike_; // nothing on another design or database
};

} // namespace idemlab::ui
