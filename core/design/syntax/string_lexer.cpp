#include "core/design/syntax/lexer.h"

#include <utility>

namespace idemlab::php {

namespace {

[[noreturn]] void refuseOpenString(Position start) {
    refuse(start, "this string never ends. Close it with the quote that opened it");
}

} // namespace

void appendUtf8(std::string& text, char32_t point) {
    const int tail = point < 0x80 ? 0 : (point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3));
    text += static_cast<char>(tail == 0 ? point : (0xFF80U >> tail) | (point >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) {
        text += static_cast<char>(0x80U | ((point >> (6 * i)) & 0x3FU));
    }
}

void Lexer::singleQuoted() {
    const Position start = at_;
    std::string text;
    for (advance(); !accept("'"); advance()) {
        if (atEnd()) {
            refuseOpenString(start);
        }
        advance(startsWith("\\\\") || startsWith("\\'") ? 1 : 0);
        text += peek();
    }
    add(LexemeKind::Literal, start, "a string", std::move(text));
}

void Lexer::heredoc() {
    const Position start = at_;
    advance(std::min(source_.find_first_not_of(" \t", offset_ + 3), source_.size()) - offset_);
    const std::string_view quote = accept("'") ? "'" : (accept("\"") ? "\"" : "");
    const std::string label = identifier();
    if (label.empty() || isDigit(label[0]) || !accept(quote) || peek() != '\n') {
        refuse(start, "a heredoc starts with <<<LABEL and a line break");
    }
    for (std::size_t end = offset_; end != std::string_view::npos; end = source_.find('\n', end + 1)) {
        const std::size_t first = std::min(source_.find_first_not_of(" \t", end + 1), source_.size());
        const char after = peek(first + label.size() - offset_);
        if (source_.substr(first).starts_with(label) && !startsName(after) && !isDigit(after)) {
            const Quoting quoting{end, first - end - 1, quote == "'"};
            advance();
            skipIndent(quoting);
            interpolated(start, quoting);
            if (offset_ > end + 1) {
                refuse(start, "this heredoc ends inside {...}. Close the brace first");
            }
            advance(first + label.size() - offset_);
            return;
        }
    }
    refuse(start, "this heredoc never ends. Close it with " + label + " at the start of a line");
}

void Lexer::skipIndent(const Quoting& quoting) {
    for (std::size_t i = 0; i < quoting.indent && offset_ < quoting.end && peek() != '\n'; ++i) {
        if (peek() != source_[quoting.end + 1] || peek() != source_[quoting.end + 1 + i]) {
            refuse(at_, "indent each line of a heredoc at least as far as its closing label, and alike");
        }
        advance();
    }
}

void Lexer::interpolated(Position start, const Quoting& quoting) {
    const bool quoted = quoting.end == std::string_view::npos;
    bool plain = true;
    std::string text;
    while (quoted ? !accept("\"") : offset_ < quoting.end) {
        const bool expands = !quoting.raw && (startsWith("{$") || (peek() == '$' && startsName(peek(1))));
        if (atEnd()) {
            refuseOpenString(start);
        } else if (!quoting.raw && startsWith("${")) {
            refuse(at_, "${name} is deprecated. Write {$name}");
        } else if (expands) {
            if (std::exchange(plain, false)) {
                add(LexemeKind::TemplateStart, start, "a string");
            }
            add(LexemeKind::Literal, at_, "a string", std::exchange(text, {}));
            peek() == '{' ? bracedExpression() : simpleInterpolation();
        } else if (quoted && accept("\\\"")) {
            text += '"';
        } else if (!quoting.raw && peek() == '\\') {
            escape(text);
        } else {
            text += peek();
            advance();
            if (text.back() == '\n') {
                skipIndent(quoting);
            }
        }
    }
    add(LexemeKind::Literal, start, "a string", std::move(text));
    if (!plain) {
        add(LexemeKind::TemplateEnd, at_, "the end of the string");
    }
}

void Lexer::escape(std::string& text) {
    const Position start = at_;
    const auto digits = [this](int base, int most) {
        char32_t value = 0;
        for (; most > 0 && digitValue(peek()) < base; --most, advance()) {
            value = std::min<char32_t>(value * base + digitValue(peek()), 0x110000);
        }
        return value;
    };
    advance();
    if (const std::size_t known = std::string_view("ntrvef\\$").find(peek()); known != std::string::npos) {
        text += "\n\t\r\v\x1B\f\\$"[known];
        advance();
    } else if (digitValue(peek()) < 8) {
        text += static_cast<char>(digits(8, 3));
    } else if ((peek() | 0x20) == 'x' && digitValue(peek(1)) < 16) {
        advance();
        text += static_cast<char>(digits(16, 2));
    } else if (accept("u{")) {
        const bool empty = peek() == '}';
        const char32_t point = digits(16, 64);
        if (empty || point > 0x10FFFF || !accept("}")) {
            refuse(start, "write a code point as \\u{00E9}, up to 10FFFF");
        }
        appendUtf8(text, point);
    } else {
        text += accept("{") ? "\\{" : "\\";
    }
}

void Lexer::bracedExpression() {
    const Position start = at_;
    if (++nesting_ > maxSourceNesting) {
        refuse(start, "these strings are nested too deeply. Put the inner ones in variables");
    }
    for (int open = 0;; skipSpace()) {
        if (atEnd()) {
            refuse(start, "this { in a string is never closed. Add a }, or write {\\$ for the plain text");
        }
        open += peek() == '{' ? 1 : (peek() == '}' ? -1 : 0);
        lexeme();
        if (open == 0) {
            break;
        }
    }
    --nesting_;
}

void Lexer::simpleInterpolation() {
    addSymbol("{");
    variable();
    const std::string_view arrow = peek() == '?' ? "?->" : "->";
    if (accept("[")) {
        addSymbol("[");
        simpleKey();
        addSymbol("]");
    } else if (startsWith(arrow) && startsName(peek(arrow.size()))) {
        advance(arrow.size());
        addSymbol(std::string(arrow));
        const Position start = at_;
        add(LexemeKind::Name, start, identifier());
    }
    addSymbol("}");
}

void Lexer::simpleKey() {
    const Position start = at_;
    bool valid = true;
    if (peek() == '$') {
        variable();
    } else {
        const std::string sign = accept("-") ? "-" : "";
        const std::string key = identifier();
        const bool digits = key.find_first_not_of("0123456789") == std::string::npos;
        valid = !key.empty() && (digits || (sign.empty() && !isDigit(key[0])));
        // An array turns the text of an int into that int, so one key stands for both.
        const Array normal{{sign + key, Value()}};
        add(LexemeKind::Literal, start, key, normal.entry(0).key);
    }
    if (!valid || !accept("]")) {
        refuse(start, "inside a string, write a member as {$array['key']}");
    }
}

} // namespace idemlab::php
