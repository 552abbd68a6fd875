#include "ui/present/present_page.h"

#include "ui/editor/code_editor.h"
#include "ui/panels/outcome_panel.h"
#include "ui/panels/records_panel.h"
#include "ui/present/captions.h"
#include "ui/staging/pickers.h"
#include "ui/timeline/fitted_text.h"
#include "ui/timeline/timeline_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QShortcut>

namespace idemlab::ui {
namespace {

constexpr int panelPixels = 17;

} // namespace

std::vector<Path> demonstrationFiles() {
    return listFolder(":/lessons/demonstrations");
}

PresentPage::PresentPage(MainWindow& window, const CaptionCard& captions)
    : QWidget(&window), window_(window), captions_(captions), player_(window.document().player()),
      timeline_(new TimelineView(player_)), code_(new CodeEditor), middle_(new QHBoxLayout),
      words_(new QWidget), blank_(new QWidget(this)),
      title_(new FittedText("presentedTitle", Qt::AlignVCenter)),
      caption_(new FittedText("caption", Qt::AlignTop)),
      sentence_(new FittedText("presentedSentence", Qt::AlignTop)), verdict_(wrappedLabel()),
      hint_(plainLabel({}, "muted")) {
    setObjectName("presentation");
    code_->setObjectName("presentedCode");
    code_->setReadOnly(true);
    code_->setFocusPolicy(Qt::NoFocus);
    code_->hide();
    followCode_ =
        followPlayer(*code_, player_, [this] { return code_->isVisible() && !window_.document().error(); });
    panels_ = makePanels();
    auto* run = new QHBoxLayout;
    run->setSpacing(1);
    run->addWidget(code_, 2);
    run->addWidget(timeline_, 3);
    middle_->addLayout(run, 1);
    middle_->addWidget(panels_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeader());
    column->addWidget(horizontalRule());
    column->addLayout(middle_, 1);
    column->addWidget(horizontalRule());
    column->addWidget(makeFooter());
    blank_->setObjectName("blank");
    setLook(blank_, "blank");
    blank_->hide();
    setFocusProxy(timeline_);
    window.staging().attach(*timeline_);
    addKeys();
    connect(&player_, &Player::changed, this, &PresentPage::refresh);
    connect(&window.document(), &Document::changed, this, [this] {
        if (presenting_) {
            arrange();
        }
    });
    connect(&window, &MainWindow::pageChanged, this, [this] {
        if (window_.currentPage() != this) {
            end();
        }
    });
}

QWidget* PresentPage::makeHeader() {
    auto* header = new QWidget;
    auto* row = new QHBoxLayout(header);
    setLook(header, "bar");
    row->setContentsMargins(20, 6, 10, 6);
    title_->setType(21, QFont::Bold);
    title_->setFixedHeight(34);
    row->addWidget(title_, 1);
    for (QComboBox* picker : {static_cast<QComboBox*>(new DesignPicker(window_.document())),
                              makeDatabasePicker(window_.document())}) {
        picker->setFont(textFont(15));
        picker->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        picker->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        row->addWidget(picker);
    }
    return header;
}

QWidget* PresentPage::makePanels() {
    auto* panels = new QScrollArea;
    auto* content = new QWidget;
    cards_ = new QVBoxLayout(content);
    cards_->setContentsMargins(8, 8, 8, 8);
    cards_->setSpacing(8);
    verdict_->setObjectName("presentedVerdict");
    verdict_->setFont(textFont(panelPixels));
    auto* outcome = new OutcomePanel(player_, panelPixels + 1);
    outcome->body().addWidget(verdict_);
    for (Card* card : std::initializer_list<Card*>{outcome, makeClientsPanel(player_, panelPixels),
                                                   new RecordsPanel(player_, panelPixels - 1)}) {
        card->body().addStretch();
        cards_->addWidget(card);
    }
    cards_->addStretch();
    setLook(content, "large");
    panels->setFrameShape(QFrame::NoFrame);
    panels->setFocusPolicy(Qt::NoFocus);
    panels->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panels->setWidgetResizable(true);
    panels->setWidget(content);
    return panels;
}

QWidget* PresentPage::makeFooter() {
    auto* footer = new QWidget;
    auto* column = new QVBoxLayout(footer);
    setLook(footer, "bar");
    column->setContentsMargins(20, 10, 20, 6);
    column->setSpacing(4);
    auto* words = new QVBoxLayout(words_);
    words->setContentsMargins({});
    words->setSpacing(2);
    words->addWidget(caption_);
    words->addWidget(sentence_);
    hint_->setObjectName("hint");
    hint_->setMinimumWidth(1);
    column->addWidget(words_);
    column->addWidget(hint_);
    return footer;
}

void PresentPage::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void PresentPage::arrange() {
    const double scale = std::clamp(std::min(width() / 1080.0, height() / 720.0), 0.85, 3.0);
    // On a 4:3 screen the panels stand above the timeline, whose type would otherwise have to shrink.
    const bool above = width() * 2 < height() * 3;
    middle_->setDirection(above ? QBoxLayout::BottomToTop : QBoxLayout::LeftToRight);
    cards_->setDirection(above ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    for (int card = 0; card < cards_->count(); ++card) {
        const bool isFiller = card + 1 == cards_->count();
        cards_->setStretch(card, above == isFiller ? 0 : 8 + card);
    }
    const int side = std::clamp(width() * 28 / 100, 340, 460);
    panels_->setMinimumSize(above ? QSize(0, 150) : QSize(side, 0));
    panels_->setMaximumSize(above ? QSize(QWIDGETSIZE_MAX, 150) : QSize(side, QWIDGETSIZE_MAX));
    panels_->setVisible(above || code_->isHidden());
    timeline_->setZoom(1.35 * scale);
    code_->setTextPixels(qRound(15 * scale));
    caption_->setType(qRound(23 * scale), QFont::DemiBold);
    sentence_->setType(qRound(18 * scale));
    // One height, whatever they say, so that the timeline holds still.
    words_->setFixedHeight(qRound((window_.document().scenario().bookmarks.empty() ? 66 : 104) * scale));
    blank_->setGeometry(rect());
    refresh();
}

void PresentPage::addKeys() {
    const auto bind = [this](const QList<QKeySequence>& keys, std::function<void()> run) {
        auto* shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, [this, run = std::move(run)] {
            // The first key after a blank only brings the picture back.
            blank_->isVisible() ? setBlank(false) : run();
        });
    };
    bind({Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}, [this] { forward(); });
    bind({Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}, [this] { back(); });
    bind({Qt::Key_B, Qt::Key_Period}, [this] { setBlank(true); });
    bind({Qt::Key_O}, [this] { player_.setOutcomeHidden(!player_.outcomeHidden()); });
    bind({Qt::Key_H}, [this] {
        code_->setVisible(code_->isHidden());
        arrange();
        // It can scroll to its line only once it has its size.
        layout()->activate();
        followCode_();
    });
    bind({Qt::Key_N}, [this] { goToBookmark(window_.document(), 1); });
    bind({Qt::Key_P}, [this] { goToBookmark(window_.document(), -1); });
    bind({Qt::Key_Escape, Qt::Key_F5}, [this] { window_.showWorkbench(); });
}

void PresentPage::begin() {
    stateBefore_ = window_.windowState();
    presenting_ = true;
    window_.menuBar()->hide();
    window_.showPage(this);
    window_.setWindowState(stateBefore_ | Qt::WindowFullScreen);
    arrange();
    rewind();
}

void PresentPage::rewind() {
    player_.setPlayhead(0);
    player_.setOutcomeHidden(true);
}

void PresentPage::end() {
    if (std::exchange(presenting_, false)) {
        blank_->hide();
        player_.setOutcomeHidden(false);
        window_.menuBar()->show();
        window_.setWindowState(stateBefore_);
    }
}

void PresentPage::setBlank(bool blank) {
    blank_->setVisible(blank);
    blank_->raise();
    // Nothing is staged unseen.
    (blank ? blank_ : timeline_)->setFocus();
}

void PresentPage::forward() {
    if (player_.position() < player_.lastPosition()) {
        player_.stepBy(1);
    } else if (player_.outcomeHidden()) {
        player_.setOutcomeHidden(false);
    } else {
        goToDemonstration(1);
    }
}

void PresentPage::back() {
    if (player_.position() > 1) {
        player_.stepBy(-1);
    } else if (player_.position() == 1 || !goToDemonstration(-1)) {
        rewind();
    }
}

bool PresentPage::goToDemonstration(int offset) {
    const std::vector<Path> files = demonstrationFiles();
    const auto current = std::ranges::find(files, window_.document().origin());
    const auto next = current - files.begin() + offset;
    if (current == files.end() || next < 0 || next >= std::ssize(files)) {
        return false;
    }
    window_.files().open(qt(pathText(files[next])));
    rewind();
    return true;
}

void PresentPage::refresh() {
    if (!presenting_) {
        return;
    }
    const QString caption = captions_.fitsRun() ? captions_.caption() : QString();
    title_->setText(qt(shortened(player_.trace().title, 100)).simplified());
    caption_->setText(caption);
    caption_->setFixedHeight(
        caption.isEmpty() ? 0 : std::min(caption_->fullHeight(), words_->height() * 56 / 100));
    sentence_->setSentence(player_.sentence());
    code_->setCode(qt(window_.document().designText()));
    const PropertySet broken = player_.snapshot().broken();
    verdict_->setText(player_.concealed() || player_.trace().live ? QString()
                      : broken.empty()                            ? tr("✓ Nothing is broken")
                                                                  : "✗ " + titlesOf(broken));
    setLook(verdict_, broken.empty() ? "good" : "bad");
    const bool ready = player_.position() == player_.lastPosition() && player_.outcomeHidden();
    hint_->setText((ready ? tr("Page Down reveals the outcome") : tr("Step %1").arg(player_.position())) +
                   "  ·  " +
                   tr("Page Up, Page Down step  ·  O outcome  ·  H handler  ·  B blank  ·  R D T K C E stage "
                      " ·  Esc leaves"));
}

} // namespace idemlab::ui
