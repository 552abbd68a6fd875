#include "ui/course/widgets/markdown.h"

#include "ui/theme/announcer.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QEvent>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextTable>

namespace idemlab::ui {
namespace {

struct TextRun {
    QTextCursor selection;
    QTextCharFormat format;
};

std::vector<TextRun> runsOf(QTextDocument& document) {
    std::vector<TextRun> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto at = block.begin(); !at.atEnd(); ++at) {
            QTextCursor selection(&document);
            selection.setPosition(at.fragment().position());
            selection.setPosition(at.fragment().position() + at.fragment().length(), QTextCursor::KeepAnchor);
            runs.push_back({selection, at.fragment().charFormat()});
        }
    }
    return runs;
}

void spaceBlocks(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeLanguage);
        const bool tight = isCode || cursor.currentTable() != nullptr || block == document.begin();
        format.setTopMargin(tight ? 0 : format.headingLevel() > 0 ? 18 : block.textList() != nullptr ? 3 : 7);
        const bool codeFollows = block.next().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        format.setBottomMargin(format.headingLevel() > 0 || (codeFollows && !isCode) ? 6 : 0);
        format.setNonBreakableLines(false);
        if (isCode) {
            format.setBackground(colour(Ink::Pill));
        }
        cursor.setBlockFormat(format);
    }
}

void ruleTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(0);
            format.setBorderCollapse(true);
            format.setCellPadding(5);
            format.setTopMargin(6);
            format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
            table->setFormat(format);
            for (int index = 0; index < table->rows() * table->columns(); ++index) {
                QTextTableCell cell = table->cellAt(index / table->columns(), index % table->columns());
                QTextTableCellFormat rule = cell.format().toTableCellFormat();
                rule.setBottomBorder(1);
                rule.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                rule.setBottomBorderBrush(colour(Ink::Rule));
                cell.setFormat(rule);
            }
        }
    }
}

} // namespace

void setSafeMarkdown(QTextDocument& document, const QString& markdown, int textPixels) {
    document.setDefaultFont(textFont(textPixels));
    document.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                       QTextDocument::MarkdownNoHTML);
    for (auto& [selection, format] : runsOf(document)) {
        if (format.isImageFormat()) {
            selection.removeSelectedText();
            continue;
        }
        if (format.fontFixedPitch() || selection.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage) ||
            format.fontFamilies().toStringList().contains("monospace")) {
            format.clearProperty(QTextFormat::FontPointSize);
            format.setFont(codeFont(textPixels - 1));
        }
        if (format.isAnchor()) {
            format.setForeground(colour(accent));
        }
        selection.setCharFormat(format);
    }
    spaceBlocks(document);
    ruleTables(document);
}

MarkdownLabel::MarkdownLabel() {
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setMinimumWidth(1);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::LinksAccessibleByMouse |
                            Qt::LinksAccessibleByKeyboard);
    // A click must leave the focus on the timeline, where the single keys act.
    setFocusPolicy(Qt::TabFocus);
    hide();
    connect(this, &QLabel::linkActivated, this, [this](const QString& number) {
        const auto [link, words] = links_.at(number.toUInt());
        Q_EMIT linkChosen(link, words);
    });
}

void MarkdownLabel::setMarkdown(const QString& markdown) {
    if (std::exchange(markdown_, markdown) != markdown) {
        render();
        setHidden(markdown.isEmpty());
    }
}

void MarkdownLabel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && linkColour_ != colour(accent).name()) {
        render();
    }
    QLabel::changeEvent(event);
}

bool MarkdownLabel::focusNextPrevChild(bool next) {
    const bool moved = QLabel::focusNextPrevChild(next);
    if (hasFocus()) {
        announce(*this, QCoreApplication::translate("Course", "Link: %1").arg(selectedText()));
    }
    return moved;
}

void MarkdownLabel::render() {
    linkColour_ = colour(accent).name();
    QTextDocument document;
    setSafeMarkdown(document, markdown_, 14);
    // A label reports only a link's address, so each link gets a number that leads back to its words.
    links_.clear();
    for (auto& [selection, format] : runsOf(document)) {
        if (format.isAnchor()) {
            links_.emplace_back(QUrl(format.anchorHref()), selection.selectedText());
            format.setAnchorHref(QString::number(links_.size() - 1));
            selection.setCharFormat(format);
        }
    }
    setText(document.toHtml());
    setAccessibleName(document.toPlainText());
}

} // namespace idemlab::ui
