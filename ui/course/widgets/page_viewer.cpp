#include "ui/course/widgets/page_viewer.h"

#include "ui/course/widgets/markdown.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QEvent>
#include <QScreen>
#include <QScrollBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

namespace idemlab::ui {
namespace {

/// Where the words start a paragraph or a cell, as a glossary's terms do; failing that, anywhere.
QTextCursor findTerm(const QTextDocument& document, const QString& words) {
    QTextCursor first = document.find(words);
    for (QTextCursor found = first; !found.isNull(); found = document.find(words, found)) {
        if (found.selectionStart() == found.block().position()) {
            return found;
        }
    }
    return first;
}

} // namespace

PageViewer::PageViewer(std::vector<course::Page> pages, QWidget* parent)
    : QDialog(parent), pages_(std::move(pages)), tabs_(new QTabWidget) {
    setObjectName("pageViewer");
    setWindowTitle(tr("Reference"));
    resize(QSize(720, 760).boundedTo(screen()->availableSize() - QSize(40, 60)));
    (new QVBoxLayout(this))->addWidget(tabs_);
    for (const course::Page& page : pages_) {
        auto* browser = new QTextBrowser;
        browser->setAccessibleName(qt(page.title));
        browser->setFrameShape(QFrame::NoFrame);
        browser->setOpenLinks(false);
        connect(browser, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(link); });
        tabs_->addTab(browser, plainCaption(qt(shortened(page.title, 40))));
    }
    render();
}

void PageViewer::render() {
    for (int index = 0; index < tabs_->count(); ++index) {
        auto& browser = *static_cast<QTextBrowser*>(tabs_->widget(index));
        QTextDocument& document = *browser.document();
        setSafeMarkdown(document, qt(pages_[static_cast<std::size_t>(index)].text), 14);
        document.setDocumentMargin(16);
        browser.moveCursor(QTextCursor::Start);
    }
}

void PageViewer::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        render();
    }
    QDialog::changeEvent(event);
}

void PageViewer::follow(const QUrl& link, const QString& words) {
    if (link.scheme() == "https") {
        QDesktopServices::openUrl(link);
        return;
    }
    const auto page = std::ranges::find(pages_, link.path().toLower().toStdString(), &course::Page::name);
    if (link.scheme() != "page" || page == pages_.end()) {
        return;
    }
    tabs_->setCurrentIndex(static_cast<int>(page - pages_.begin()));
    show();
    raise();
    activateWindow();
    auto* browser = static_cast<QTextBrowser*>(tabs_->currentWidget());
    browser->setFocus();
    const QTextCursor term = findTerm(*browser->document(), link.hasFragment() ? link.fragment() : words);
    if (!term.isNull()) {
        browser->setTextCursor(term);
        QScrollBar& bar = *browser->verticalScrollBar();
        bar.setValue(bar.value() + browser->cursorRect().top() - 80);
    }
}

} // namespace idemlab::ui
