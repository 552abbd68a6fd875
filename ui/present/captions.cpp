#include "ui/present/captions.h"

#include "core/compare/difference.h"
#include "ui/timeline/fitted_text.h"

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
      text_(new FittedText("captionText", Qt::AlignTop)) {
    edit_->setIconText(tr("Edit…"));
    edit_->setToolTip(tr("Give this step a caption, which Present shows from here on"));
    text_->setType(13);
    text_->setFixedHeight(34);
    addTool(new ActionButton(
        makeAction(this, "previousBookmark", tr("Previous"), {}, [this] { goToBookmark(document_, -1); }),
        "link"));
    addTool(new ActionButton(
        makeAction(this, "nextBookmark", tr("Next"), {}, [this] { goToBookmark(document_, 1); }), "link"));
    addTool(new ActionButton(edit_, "link"));
    body().addWidget(text_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &Document::opened, this, &CaptionCard::adoptRun);
    connect(&document.history(), &QUndoStack::cleanChanged, this, [this](bool saved) {
        if (saved) {
            adoptRun();
        }
    });
    connect(&document.player(), &Player::traceChanged, this, &CaptionCard::compareRuns);
    connect(&document, &Document::changed, this, &CaptionCard::refresh);
    connect(&document.player(), &Player::changed, this, &CaptionCard::refresh);
}

QString CaptionCard::caption() const {
    const Player& player = document_.player();
    const auto captions = captionsOf(document_);
    const auto after = player.atEnd() && player.concealed() ? captions.lower_bound(player.playhead())
                                                            : captions.upper_bound(player.playhead());
    return after == captions.begin() ? QString() : qt(shortened(std::prev(after)->second, 600));
}

bool CaptionCard::fitsRun() const {
    return stepsAlike_ >= document_.player().playhead();
}

void CaptionCard::adoptRun() {
    captionedRun_ = document_.player().sharedTrace();
    compareRuns();
    refresh();
}

void CaptionCard::compareRuns() {
    const Trace& run = document_.player().trace();
    stepsAlike_.reset();
    if (!captionsOf(document_).empty() && run.design == captionedRun_->design &&
        run.database == captionedRun_->database) {
        stepsAlike_ = firstDifference(run, *captionedRun_).value_or(run.events.size());
    }
}

void CaptionCard::refresh() {
    edit_->setEnabled(!document_.isReadOnly());
    setVisible(!captionsOf(document_).empty());
    setTitle(fitsRun() ? tr("Caption") : tr("For another run"));
    setToolTip(
        fitsRun()
            ? QString()
            : tr("The run has changed, so Present leaves this caption out until you edit one or save."));
    text_->setEnabled(fitsRun());
    text_->setText(caption());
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
        adoptRun();
    });
    dialog->open();
}

} // namespace idemlab::ui
