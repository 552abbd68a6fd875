#include "ui/editor/code_editor.h"
#include "ui/editor/vocabulary.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>
#include <QTextBlock>

namespace idemlab::ui {
namespace {

constexpr auto oneIndent = "    ";

QString indentOf(const QString& line) {
    static const QRegularExpression leading(R"(^\s*)");
    return leading.match(line).captured();
}

QString beforeCursor(const QTextCursor& cursor) {
    return cursor.block().text().left(cursor.positionInBlock());
}

QString outdented(QString line) {
    return line.remove(0, std::min<qsizetype>(indentOf(line).size(), 4));
}

QString commentToggled(QString line) {
    const qsizetype start = indentOf(line).size();
    if (line.sliced(start).startsWith("//")) {
        return line.remove(start, line.sliced(start).startsWith("// ") ? 3 : 2);
    }
    return start == line.size() ? line : line.insert(start, "// ");
}

} // namespace

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool forPopup =
        key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape;
    if (completer_->popup()->isVisible() && forPopup) {
        event->ignore();
    } else if (key == Qt::Key_Escape) {
        Q_EMIT left();
    } else if (event->modifiers().testFlag(Qt::ControlModifier) &&
               (key == Qt::Key_Tab || key == Qt::Key_Backtab)) {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent's refuses while the text can be edited
        QWidget::focusNextPrevChild(key == Qt::Key_Tab);
    } else if (isReadOnly()) {
        QTextEdit::keyPressEvent(event);
    } else if (!handleEditingKey(*event)) {
        QTextEdit::keyPressEvent(event);
        const bool typed = !event->text().isEmpty() && event->text().front().isPrint();
        if (typed || completer_->popup()->isVisible()) {
            offerCompletions(false);
        }
    }
}

bool CodeEditor::handleEditingKey(const QKeyEvent& event) {
    QTextCursor cursor = textCursor();
    const QString before = beforeCursor(cursor);
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    if (control && event.key() == Qt::Key_Space) {
        offerCompletions(true);
    } else if (control && event.key() == Qt::Key_Slash) {
        changeLines(commentToggled);
    } else if (event.key() == Qt::Key_Backtab) {
        changeLines(outdented);
    } else if (event.key() == Qt::Key_Tab && cursor.hasSelection()) {
        changeLines([](const QString& line) { return oneIndent + line; });
    } else if (event.key() == Qt::Key_Tab) {
        insertPlainText(oneIndent);
    } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        const bool opens = before.trimmed().endsWith('{') || before.trimmed().endsWith('[');
        insertPlainText("\n" + indentOf(before) + (opens ? oneIndent : ""));
        ensureCursorVisible();
    } else if (event.text() == "}" && before.trimmed().isEmpty() && before.endsWith(oneIndent)) {
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, 4);
        cursor.insertText("}");
    } else {
        return false;
    }
    return true;
}

void CodeEditor::changeLines(const std::function<QString(QString)>& change) {
    QTextCursor cursor = textCursor();
    const bool selected = cursor.hasSelection();
    const int start = document()->findBlock(cursor.selectionStart()).position();
    cursor.setPosition(cursor.selectionEnd() - (selected ? 1 : 0));
    cursor.movePosition(QTextCursor::EndOfBlock);
    cursor.setPosition(start, QTextCursor::KeepAnchor);
    QStringList lines = cursor.selectedText().split(QChar::ParagraphSeparator);
    std::ranges::transform(lines, lines.begin(), change);
    cursor.insertText(lines.join('\n'));
    if (selected) {
        cursor.setPosition(start, QTextCursor::KeepAnchor);
    }
    setTextCursor(cursor);
}

void CodeEditor::insertLines(const QString& lines) {
    QTextCursor cursor = textCursor();
    const QString line = cursor.block().text();
    const bool endsBlock = line.trimmed().startsWith('}') || line.isEmpty();
    const QString indent = indentOf(line) + (endsBlock ? oneIndent : "");
    cursor.movePosition(QTextCursor::StartOfBlock);
    cursor.insertText(indent + QString(lines).replace('\n', '\n' + indent) + '\n');
    setTextCursor(cursor);
    setFocus();
}

void CodeEditor::offerCompletions(bool asked) {
    const QString before = asCode(beforeCursor(textCursor()));
    const auto [typed, offers] = completionsFor(before, code_);
    const bool inWords = before.contains("//") || before.count('\'') % 2 == 1;
    const bool wanted =
        asked || (!inWords && (typed.size() >= 3 || before.chopped(typed.size()).endsWith("->")));
    if (!wanted || offers.isEmpty()) {
        completer_->popup()->hide();
        return;
    }
    static_cast<QStringListModel*>(completer_->model())->setStringList(offers);
    completer_->popup()->setFont(font());
    QRect place = cursorRect().translated(viewportMargins().left(), 0);
    place.setWidth(completer_->popup()->sizeHintForColumn(0) + 24);
    completer_->complete(place);
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void CodeEditor::complete(const QString& offer) {
    const qsizetype typed = completionsFor(asCode(beforeCursor(textCursor())), code_).typed.size();
    const bool takesArguments = offer.endsWith(')') && !offer.endsWith("()");
    insertPlainText((takesArguments ? offer.section('(', 0, 0) + "()" : offer).sliced(typed));
    if (takesArguments) {
        moveCursor(QTextCursor::Left);
    }
}

} // namespace idemlab::ui
