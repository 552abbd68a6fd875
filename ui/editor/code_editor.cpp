#include "ui/editor/code_editor.h"

#include "ui/editor/highlighter.h"
#include "ui/theme/announcer.h"
#include "ui/theme/widgets.h"

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

namespace idemlab::ui {
namespace {

// A line would otherwise wrap in the middle of "->". The document shows this in place of each hyphen.
constexpr QChar unbreakableHyphen(0x2011);

} // namespace

CodeEditor::CodeEditor(QWidget* parent)
    : QTextEdit(parent), gutter_(new QWidget(this)),
      completer_(new QCompleter(new QStringListModel(this), this)),
      highlighter_(new PhpHighlighter(document())) {
    setObjectName("editor");
    setAccessibleName(tr("Design"));
    setAccessibleDescription(tr("Control and Space completes a name. Escape leaves the editor."));
    setFrameShape(QFrame::NoFrame);
    setLook(this, "bar");
    setAcceptRichText(false);
    setUndoRedoEnabled(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(2);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    gutter_->installEventFilter(this);
    setTextPixels(12);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &CodeEditor::complete);
    connect(this, &QTextEdit::textChanged, this, &CodeEditor::textWasChanged);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, gutter_, qOverload<>(&QWidget::update));
}

void CodeEditor::setTextPixels(int pixels) {
    setFont(codeFont(pixels));
    setTabStopDistance(4 * QFontMetricsF(codeFont(pixels)).horizontalAdvance(' '));
    setViewportMargins(pixels * 5 / 2 + 2, 0, 0, 0);
    gutter_->setGeometry(0, 0, viewportMargins().left(), height());
    prepareWrapping();
}

QString CodeEditor::code() const {
    // toPlainText() would turn a no-break space inside a string into another character.
    return asCode(document()->toRawText());
}

QString CodeEditor::asCode(QString shown) const {
    return shown.replace(QChar::ParagraphSeparator, '\n').replace(hyphen_, '-');
}

QMimeData* CodeEditor::createMimeDataFromSelection() const {
    auto* data = new QMimeData;
    data->setText(asCode(textCursor().selectedText()));
    return data;
}

void CodeEditor::setCode(const QString& code) {
    if (code == code_) {
        return;
    }
    const QScopedValueRollback quiet(quiet_, true);
    // A design that has such a character of its own must keep it.
    if (const QChar hyphen = code.contains(unbreakableHyphen) ? QChar('-') : unbreakableHyphen;
        hyphen != hyphen_) {
        hyphen_ = hyphen;
        code_.clear();
        clear();
    }
    const qsizetype start =
        std::mismatch(code_.cbegin(), code_.cend(), code.cbegin(), code.cend()).first - code_.cbegin();
    const qsizetype kept =
        std::mismatch(code_.crbegin(), code_.crend() - start, code.crbegin(), code.crend() - start).first -
        code_.crbegin();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(code_.size() - kept), QTextCursor::KeepAnchor);
    cursor.beginEditBlock();
    cursor.insertText(code.mid(start, code.size() - kept - start).replace('-', hyphen_));
    prepareWrapping();
    cursor.endEditBlock();
    code_ = this->code();
    if (hasFocus()) {
        setTextCursor(cursor);
    }
    showSelections();
}

void CodeEditor::textWasChanged() {
    // Colouring and indenting also count as changes, though the text is the same.
    if (!quiet_ && code() != code_) {
        code_ = code();
        prepareWrapping();
        Q_EMIT edited();
    }
    gutter_->update();
}

void CodeEditor::prepareWrapping() {
    const QScopedValueRollback quiet(quiet_, true);
    const double space = QFontMetricsF(font()).horizontalAdvance(' ');
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const QString text = block.text();
        for (qsizetype at = text.indexOf('-'); at >= 0 && hyphen_ != '-'; at = text.indexOf('-', at + 1)) {
            cursor.setPosition(block.position() + static_cast<int>(at));
            cursor.deleteChar();
            cursor.insertText(hyphen_);
        }
        const QStringView lead(text.begin(), std::ranges::find_if_not(
                                                 text, [](QChar character) { return character.isSpace(); }));
        const qsizetype indent = lead.size() + 3 * lead.count(u'\t');
        const double hang = static_cast<double>(std::min<qsizetype>(indent, 16) + 2) * space;
        if (QTextBlockFormat format = block.blockFormat(); format.leftMargin() != hang) {
            format.setLeftMargin(hang);
            format.setTextIndent(-hang);
            format.setBottomMargin(2);
            cursor.setPosition(block.position());
            cursor.setBlockFormat(format);
        }
    }
    cursor.endEditBlock();
}

void CodeEditor::setCurrentLine(int line) {
    if (std::exchange(currentLine_, line) != line) {
        showSelections();
        if (line > 0 && !hasFocus()) {
            scrollToLine(line);
        }
    }
}

void CodeEditor::scrollToLine(int line) {
    const QRectF box =
        document()->documentLayout()->blockBoundingRect(document()->findBlockByNumber(line - 1));
    const int top = verticalScrollBar()->value();
    if (box.top() < top + 20 || box.bottom() > top + viewport()->height() - 20) {
        // Lays out the rest, so that the bar has its whole range.
        std::ignore = document()->size();
        verticalScrollBar()->setValue(qRound(box.top()) - viewport()->height() / 3);
    }
}

void CodeEditor::setMarkers(std::vector<WorkerMarker> markers) {
    if (markers != markers_) {
        markers_ = std::move(markers);
        gutter_->update();
    }
}

void CodeEditor::setError(const std::optional<Error>& error) {
    if (std::exchange(error_, error) || error) {
        showSelections();
    }
}

QTextCursor CodeEditor::errorCursor() const {
    const QTextBlock block =
        document()->findBlockByNumber(std::clamp(error_->line, 1, document()->blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(error_->column, 1, block.length()) - 1);
    return cursor;
}

void CodeEditor::goToError() {
    if (error_) {
        setTextCursor(errorCursor());
        setFocus();
        announce(*this, qt(error_->describe()));
    }
}

void CodeEditor::showSelections() {
    QList<ExtraSelection> selections;
    const auto band = [&](int line, Ink fill) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        std::ignore = document()->documentLayout()->blockBoundingRect(block);
        for (int part = 0; block.isValid() && part < block.layout()->lineCount(); ++part) {
            ExtraSelection selection{QTextCursor(block), {}};
            selection.cursor.setPosition(block.position() + block.layout()->lineAt(part).textStart());
            selection.format.setBackground(colour(fill));
            selection.format.setProperty(QTextFormat::FullWidthSelection, true);
            selections << selection;
        }
    };
    if (error_ && error_->line > 0) {
        band(errorCursor().blockNumber() + 1, Ink::BadFill);
        ExtraSelection squiggle{errorCursor(), {}};
        squiggle.cursor.movePosition(squiggle.cursor.atBlockEnd() ? QTextCursor::PreviousWord
                                                                  : QTextCursor::NextWord,
                                     QTextCursor::KeepAnchor);
        squiggle.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        squiggle.format.setUnderlineColor(colour(Ink::Bad));
        selections << squiggle;
    } else if (currentLine_ > 0) {
        band(currentLine_, Ink::WarningFill);
    }
    setExtraSelections(selections);
    gutter_->update();
}

void CodeEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), colour(Ink::Paper));
    for (QTextBlock block = cursorForPosition({0, 0}).block(); block.isValid(); block = block.next()) {
        const QRect start = cursorRect(QTextCursor(block));
        if (start.top() > height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        const bool wrong = error_ && error_->line > 0 && errorCursor().block() == block;
        QRect box(0, start.top(), gutter_->width() - 6, start.height());
        painter.setFont(textFont(font().pixelSize() - 1));
        bool marked = false;
        for (const WorkerMarker& marker : markers_) {
            if (marker.line == line) {
                painter.setPen(colour(layout::clientInk(marker.client)));
                painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter,
                                 qt(layout::clientMark(marker.client)));
                box.setRight(box.right() - font().pixelSize());
                marked = true;
            }
        }
        if (!marked) {
            painter.setPen(wrong ? colour(Ink::Bad) : translucent(Ink::Muted, 0.8));
            painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter,
                             (wrong ? "✗ " : "") + QString::number(line));
        }
    }
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QTextEdit::eventFilter(watched, event);
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            event->ignore();
            return true;
        }
    } else if (event->type() == QEvent::StyleChange) {
        highlighter_->rehighlight();
        showSelections();
    }
    return QTextEdit::event(event);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QTextEdit::resizeEvent(event);
    gutter_->resize(gutter_->width(), height());
    // An error's message must not cover the line being typed.
    if (hasFocus()) {
        ensureCursorVisible();
    }
    showSelections();
}

bool CodeEditor::canInsertFromMimeData(const QMimeData* source) const {
    // A dropped file is for the window to open.
    return !source->hasUrls() && QTextEdit::canInsertFromMimeData(source);
}

} // namespace idemlab::ui
