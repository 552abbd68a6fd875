#include "ui/present/captions.h"

#include <QAction>
#include <QBoxLayout>
#include <QInputDialog>
#include <QLabel>

namespace idemlab::ui {
namespace {

std::map<std::size_t, std::string> captionsOf(const Document& document) {
    std::map<std::size_t, std::string> captions;
    for (const Bookmark& bookmark :
         document.isReadOnly() ? std::vector<Bookmark>() : document.scenario().bookmarks) {
        captions[bookmark.step] = bookmark.caption;
    }
    return captions;
}

} // namespace

QString currentCaption(const Document& document) {
    const Player& player = document.player();
    const auto captions = captionsOf(document);
    const auto after = player.atEnd() && player.concealed() ? captions.lower_bound(player.playhead())
                                                            : captions.upper_bound(player.playhead());
    return after == captions.begin() ? QString() : qt(shortened(std::prev(after)->second, 600));
}

void goToBookmark(Document& document, int direction) {
    Player& player = document.player();
    const auto captions = captionsOf(document);
    if (direction > 0) {
        const auto next = captions.upper_bound(player.playhead());
        player.setPlayhead(next == captions.end() ? player.trace().events.size() : next->first);
    } else {
        const auto after = captions.lower_bound(player.playhead());
        player.setPlayhead(after == captions.begin() ? 0 : std::prev(after)->first);
    }
}

CaptionCard::CaptionCard(Document& document)
    : Card(tr("Caption")), document_(document), edit_(makeAction(this, "bookmark", tr("Book&mark this step…"),
                                                                 tr("Ctrl+B"), [this] { askForCaption(); })),
      text_(wrappedLabel()) {
    edit_->setIconText(tr("Edit…"));
    edit_->setToolTip(tr("Give this step a caption, which Present shows from here on"));
    text_->setObjectName("captionText");
    text_->setAlignment(Qt::AlignTop);
    text_->setFixedHeight(3 * text_->fontMetrics().lineSpacing());
    addTool(new ActionButton(
        makeAction(this, "previousBookmark", tr("Previous"), {}, [this] { goToBookmark(document_, -1); }),
        "link"));
    addTool(new ActionButton(
        makeAction(this, "nextBookmark", tr("Next"), {}, [this] { goToBookmark(document_, 1); }), "link"));
    addTool(new ActionButton(edit_, "link"));
    body().addWidget(text_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &Document::changed, this, &CaptionCard::refresh);
    connect(&document.player(), &Player::changed, this, &CaptionCard::refresh);
}

void CaptionCard::refresh() {
    edit_->setEnabled(!document_.isReadOnly());
    setVisible(!captionsOf(document_).empty());
    text_->setText(currentCaption(document_));
    text_->setToolTip(plainTip(text_->text()));
}

void CaptionCard::askForCaption() {
    const std::size_t step = document_.player().playhead();
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Bookmark"));
    dialog->setLabelText(tr("The caption from step %1 on. Leave it empty to remove the bookmark.").arg(step));
    dialog->setTextValue(qt(captionsOf(document_)[step]));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, step](const QString& text) {
        Scenario scenario = document_.scenario();
        std::erase_if(scenario.bookmarks, [&](const Bookmark& bookmark) { return bookmark.step == step; });
        if (!text.trimmed().isEmpty()) {
            scenario.bookmarks.push_back({step, text.trimmed().toStdString()});
        }
        std::ranges::stable_sort(scenario.bookmarks, {}, &Bookmark::step);
        document_.change(std::move(scenario), tr("Bookmark"));
    });
    dialog->open();
}

} // namespace idemlab::ui
