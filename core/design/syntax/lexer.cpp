#include "core/design/syntax/lexer.h"

#include "core/values/text.h"

#include <QByteArray>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace idemlab::php {

namespace {

// Longest first, so that the first match is the right one.
constexpr std::array<std::string_view, 34> longSymbols{
    "===", "!==", "<=>", "**=", "...", "<<=", ">>=", "?\?=", "?->", "==", "!=", "<>",
    "<=",  ">=",  "&&",  "||",  "??",  "++",  "--",  "+=",   "-=",  "*=", "/=", ".=",
    "%=",  "&=",  "|=",  "^=",  "**",  "<<",  ">>",  "->",   "=>",  "::"};
constexpr std::string_view shortSymbols = "()[]{},;:?=+-*/%.<>!~&|^@";

Value wholeNumber(std::string_view digits, int base) {
    std::int64_t whole = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), whole, base).ec == std::errc{}) {
        return whole;
    }
    if (base == 10) {
        return decimalToFloat(digits);
    }
    double large = 0;
    for (const char digit : digits) {
        large = large * base + digitValue(digit);
    }
    return large;
}

} // namespace

double decimalToFloat(std::string_view text) {
    bool inRange = false;
    const double number = QByteArray::fromRawData(text.data(), std::ssize(text)).toDouble(&inRange);
    if (inRange) {
        return number;
    }
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    const double exponent = digits.size() < text.size() ? decimalToFloat(text.substr(digits.size() + 1)) : 0;
    const auto place = [&](const char* wanted) {
        return static_cast<double>(std::min(digits.find_first_of(wanted), digits.size()));
    };
    const bool huge = place("123456789") < place("") && place(".") - place("123456789") + exponent > 0;
    return std::copysign(huge ? HUGE_VAL : 0.0, text.starts_with('-') ? -1.0 : 1.0);
}

std::vector<Lexeme> Lexer::run() && {
    const std::size_t tag = std::min(source_.find_first_not_of(" \t\n"), source_.size());
    const std::string opening = lowerCase(source_.substr(tag, 6));
    if (opening != "<?php" && opening != "<?php\n" && opening != "<?php " && opening != "<?php\t") {
        refuse(at_, "a design starts with <?php on a line of its own");
    }
    if (tag > 0) {
        refuse(at_, "PHP would send the space before <?php to the client. Start the file with <?php");
    }
    advance(5);
    addSymbol("<?php");
    for (skipSpace(); !atEnd() && !startsWith("?>"); skipSpace()) {
        lexeme();
    }
    if (accept("?>")) {
        addSymbol(";");
        if (source_.find_first_not_of(" \t\n", offset_) != std::string_view::npos) {
            refuse(at_, "PHP would send the text after ?> to the client. Remove the ?>");
        }
    }
    add(LexemeKind::End, at_, "");
    return std::move(lexemes_);
}

char Lexer::peek(std::size_t ahead) const {
    return offset_ + ahead < source_.size() ? source_[offset_ + ahead] : '\0';
}

bool Lexer::startsWith(std::string_view text) const {
    return source_.substr(offset_).starts_with(text);
}

void Lexer::advance(std::size_t count) {
    for (; count > 0 && !atEnd(); --count) {
        const char passed = source_[offset_++];
        if (passed == '\n') {
            at_ = {at_.line + 1, 1};
        } else if ((passed & 0xC0) != 0x80) {
            ++at_.column;
        }
    }
}

bool Lexer::accept(std::string_view text) {
    const bool found = startsWith(text);
    advance(found ? text.size() : 0);
    return found;
}

void Lexer::add(LexemeKind kind, Position at, std::string text, Value value) {
    lexemes_.push_back({kind, at, std::move(text), std::move(value), offset_});
}

void Lexer::skipSpace() {
    for (;;) {
        if (peek() == ' ' || peek() == '\t' || peek() == '\n') {
            advance();
        } else if (startsWith("#[")) {
            refuse(at_, "attributes are not part of the design language. Use a // comment");
        } else if (peek() == '#' || startsWith("//")) {
            while (!atEnd() && peek() != '\n' && !startsWith("?>")) {
                advance();
            }
        } else if (startsWith("/*")) {
            const std::size_t close = source_.find("*/", offset_ + 2);
            if (close == std::string_view::npos) {
                refuse(at_, "this comment never ends. Close it with */");
            }
            advance(close + 2 - offset_);
        } else {
            return;
        }
    }
}

void Lexer::lexeme() {
    const Position start = at_;
    if (startsWith("\u00A0")) {
        refuse(at_, "this is a no-break space, which PHP reads as a letter. Type a plain space");
    }
    if (startsWith("\u2018") || startsWith("\u2019") || startsWith("\u201C") || startsWith("\u201D")) {
        refuse(at_, "this is a curly quote. Type a straight ' or \"");
    }
    if (peek() == '$') {
        variable();
    } else if (startsName(peek()) || (peek() == '\\' && startsName(peek(1)))) {
        name();
    } else if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) {
        number();
    } else if (peek() == '\'') {
        singleQuoted();
    } else if (accept("\"")) {
        interpolated(start, {});
    } else if (startsWith("<<<")) {
        heredoc();
    } else {
        symbol();
    }
}

std::string Lexer::identifier() {
    const std::size_t first = offset_;
    while (startsName(peek()) || isDigit(peek())) {
        advance();
    }
    return std::string(source_.substr(first, offset_ - first));
}

void Lexer::name() {
    const Position start = at_;
    std::string text = identifier();
    while (accept("\\")) {
        text += "\\" + identifier();
    }
    add(LexemeKind::Name, start, std::move(text));
}

void Lexer::variable() {
    const Position start = at_;
    advance();
    if (!startsName(peek())) {
        refuse(start, "a name must follow $. In place of a variable variable, use an array");
    }
    add(LexemeKind::Variable, start, identifier());
}

void Lexer::number() {
    const Position start = at_;
    std::string text;
    const auto digits = [&](int base) {
        while (digitValue(peek()) < base) {
            text += peek();
            advance(peek(1) == '_' && digitValue(peek(2)) < base ? 2 : 1);
        }
    };
    const int marker = peek() == '0' ? peek(1) | 0x20 : 0;
    int base = marker == 'x' ? 16 : (marker == 'o' ? 8 : (marker == 'b' ? 2 : 10));
    advance(base == 10 ? 0 : 2);
    digits(base);
    const std::size_t wholeLength = text.size();
    if (base == 10 && accept(".")) {
        text += '.';
        digits(10);
    }
    const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if (base == 10 && (peek() | 0x20) == 'e' && isDigit(peek(1 + sign))) {
        text += source_.substr(offset_, 1 + sign);
        advance(1 + sign);
        digits(10);
    }
    const bool whole = text.size() == wholeLength;
    base = whole && base == 10 && text.starts_with('0') ? 8 : base;
    if (text.empty() || (base == 8 && text.find_first_of("89") != std::string::npos)) {
        refuse(start, "this is not a number. PHP reads one that starts with 0 as octal, so drop the 0");
    }
    add(LexemeKind::Literal, start, text, whole ? wholeNumber(text, base) : Value(decimalToFloat(text)));
}

void Lexer::symbol() {
    const Position start = at_;
    for (const std::string_view symbol : longSymbols) {
        if (accept(symbol)) {
            add(LexemeKind::Symbol, start, std::string(symbol == "<>" ? "!=" : symbol));
            return;
        }
    }
    const char symbol = peek();
    if (symbol == '`') {
        refuse(start, "backticks run the shell, which a design cannot reach. For text, use ' or \"");
    }
    if (shortSymbols.find(symbol) == std::string_view::npos) {
        refuse(start, fmt::format("the character 0x{:02X} cannot stand here. Remove it", int{symbol}));
    }
    advance();
    add(LexemeKind::Symbol, start, std::string(1, symbol));
}

} // namespace idemlab::php
