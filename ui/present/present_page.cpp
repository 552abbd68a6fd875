#include "ui/present/present_page.h"

#include "ui/panels/outcome_panel.h"
#include "ui/panels/records_panel.h"
#include "ui/present/captions.h"
#include "ui/staging/pickers.h"
#include "ui/timeline/timeline_view.h"
#include "ui/timeline/transport_bar.h"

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

PresentPage::PresentPage(MainWindow& window)
    : QWidget(&window), window_(window), player_(window.document().player()),
      timeline_(new TimelineView(player_)), blank_(new QWidget(this)), title_(plainLabel()),
      caption_(wrappedLabel()), sentence_(wrappedLabel()), verdict_(wrappedLabel()),
      hint_(plainLabel({}, "muted")) {
    setObjectName("presentation");
    panels_ = makePanels();
    auto* middle = new QHBoxLayout;
    middle->addWidget(timeline_, 1);
    middle->addWidget(panels_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeader());
    column->addWidget(horizontalRule());
    column->addLayout(middle, 1);
    column->addWidget(horizontalRule());
    column->addWidget(makeFooter());
    blank_->setObjectName("blank");
    setLook(blank_, "blank");
    blank_->hide();
    setFocusProxy(timeline_);
    window.staging().attach(*timeline_);
    addKeys();
    connect(&player_, &Player::changed, this, &PresentPage::refresh);
    connect(&window.document(), &Document::changed, this, &PresentPage::refresh);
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
    title_->setObjectName("presentedTitle");
    title_->setFont(textFont(21, QFont::Bold));
    title_->setMinimumWidth(1);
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
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(10, 10, 10, 10);
    column->setSpacing(8);
    verdict_->setObjectName("presentedVerdict");
    verdict_->setFont(textFont(panelPixels + 2));
    auto* outcome = new OutcomePanel(player_, panelPixels + 5);
    outcome->body().addWidget(verdict_);
    column->addWidget(outcome);
    column->addWidget(makeClientsPanel(player_, panelPixels));
    column->addWidget(new RecordsPanel(player_, panelPixels - 1));
    column->addStretch();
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
    caption_->setObjectName("caption");
    sentence_->setObjectName("presentedSentence");
    hint_->setObjectName("hint");
    hint_->setMinimumWidth(1);
    for (QLabel* label : {caption_, sentence_, hint_}) {
        label->setAlignment(Qt::AlignTop);
        column->addWidget(label);
    }
    return footer;
}

void PresentPage::resizeEvent(QResizeEvent* /*event*/) {
    const double scale = std::clamp(std::min(width() / 1200.0, height() / 720.0), 0.85, 3.0);
    timeline_->setZoom(1.35 * scale);
    panels_->setFixedWidth(std::clamp(width() * 29 / 100, 340, 460));
    caption_->setFont(textFont(qRound(23 * scale), QFont::DemiBold));
    sentence_->setFont(textFont(qRound(18 * scale)));
    // Two lines each, whatever they say, so that the timeline holds still.
    for (QLabel* label : {caption_, sentence_}) {
        label->setMinimumHeight(2 * label->fontMetrics().lineSpacing() + 2);
    }
    blank_->setGeometry(rect());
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
    rewind();
}

void PresentPage::rewind() {
    player_.setPlayhead(0);
    player_.setOutcomeHidden(true);
}

void PresentPage::end() {
    if (std::exchange(presenting_, false)) {
        setBlank(false);
        player_.setOutcomeHidden(false);
        window_.menuBar()->show();
        window_.setWindowState(stateBefore_);
    }
}

void PresentPage::setBlank(bool blank) {
    blank_->setVisible(blank);
    blank_->raise();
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
    const QString caption = currentCaption(window_.document());
    title_->setText(qt(shortened(player_.trace().title, 100)).simplified());
    caption_->setText(caption);
    caption_->setHidden(window_.document().scenario().bookmarks.empty());
    showSentence(*sentence_, player_.sentence());

    QStringList broken;
    for (const Property property : player_.snapshot().broken().list()) {
        broken << "✗ " + qt(titleOf(property));
    }
    verdict_->setVisible(!player_.concealed() && !player_.trace().live);
    verdict_->setText(broken.isEmpty() ? tr("✓ Nothing is broken") : broken.join("   "));
    setLook(verdict_, broken.isEmpty() ? "good" : "bad");
    const bool ready = player_.position() == player_.lastPosition() && player_.outcomeHidden();
    hint_->setText(
        (ready ? tr("Page Down reveals the outcome") : tr("Step %1").arg(player_.position())) + "   ·   " +
        tr("Page Up, Page Down step   ·   O outcome   ·   B blank   ·   R D T K C E stage   ·   Esc leaves"));
}

} // namespace idemlab::ui
