#include "ui/editor/highlighter.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>

namespace idemlab::ui {

void PhpHighlighter::highlightBlock(const QString& text) {
    // One group for each ink below; the last match of a line may open a block comment.
    static const QRegularExpression token(
        R"re((//.*|#.*|/\*.*?(?:\*/|$))|('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)|(\$\w+|(?<=>)\w+))re"
        R"re(|(<\?php|\b(?:function|fn|return|if|else|elseif|match|switch|case|default|for|foreach|as|while|do)re"
        R"re(|break|continue|try|catch|finally|throw|new|const|declare|null|true|false|instanceof|and|or)\b))re"
        R"re(|(\b\d[\d_.]*|\b[A-Z][A-Z_\d]+\b)|(\b(?:[A-Z]\w+|array|int|float|string|bool|void|mixed)\b))re");
    constexpr Ink inks[]{Ink::Muted, Ink::Good, Ink::Text, Ink::Client3, Ink::Client2, Ink::Client4};
    constexpr int inComment = 1;

    qsizetype start = 0;
    setCurrentBlockState(0);
    if (previousBlockState() == inComment) {
        const qsizetype end = text.indexOf("*/");
        start = end < 0 ? text.size() : end + 2;
        setFormat(0, static_cast<int>(start), colour(Ink::Muted));
        setCurrentBlockState(end < 0 ? inComment : 0);
    }
    for (const QRegularExpressionMatch& match : token.globalMatch(text, start)) {
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                  colour(inks[match.lastCapturedIndex() - 1]));
        if (match.capturedView().startsWith(u"/*") && !match.capturedView().sliced(2).endsWith(u"*/")) {
            setCurrentBlockState(inComment);
        }
    }
}

} // namespace idemlab::ui
