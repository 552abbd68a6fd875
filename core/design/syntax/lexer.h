#pragma once

#include "core/design/syntax/tree.h"

namespace idemlab::php {

enum class LexemeKind { Name, Variable, Literal, Symbol, TemplateStart, TemplateEnd, End };

struct Lexeme {
    LexemeKind kind = LexemeKind::End;
    Position at;
    std::string text;
    Value value;
    std::size_t end = 0; // the offset just past it
};

/// A string with variables in it becomes TemplateStart, then literals and expressions in braces, then
/// TemplateEnd. The first lexeme is the opening tag, and the last is End.
class Lexer {
public:
    explicit Lexer(std::string_view source) : source_(source) {}

    [[nodiscard]] std::vector<Lexeme> run() &&;

private:
    /// How the text between a string's delimiters is read.
    struct Quoting {
        std::size_t end = std::string_view::npos; // where a heredoc's text stops
        std::size_t indent = 0;                   // what a heredoc strips from each line
        bool raw = false;                         // a nowdoc
    };

    [[nodiscard]] char peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool startsWith(std::string_view text) const;
    [[nodiscard]] bool atEnd() const { return offset_ >= source_.size(); }
    void advance(std::size_t count = 1);
    bool accept(std::string_view text);
    void add(LexemeKind kind, Position at, std::string text, Value value = {});
    void addSymbol(std::string text) { add(LexemeKind::Symbol, at_, std::move(text)); }

    void skipSpace();
    void lexeme();
    std::string identifier();
    void name();
    void variable();
    void number();
    void symbol();

    void singleQuoted();
    void heredoc();
    void interpolated(Position start, const Quoting& quoting);
    void skipIndent(const Quoting& quoting);
    void escape(std::string& text);
    void bracedExpression();
    void simpleInterpolation();
    void simpleKey();

    std::string_view source_;
    std::size_t offset_ = 0;
    Position at_{1, 1};
    int nesting_ = 0;
    std::vector<Lexeme> lexemes_;
};

[[nodiscard]] constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool startsName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// The value of a digit in bases up to 16, or 16 if it is none.
[[nodiscard]] constexpr int digitValue(char c) {
    const int lower = c | 0x20;
    return isDigit(c) ? c - '0' : (lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16);
}

void appendUtf8(std::string& text, char32_t point);

/// The nearest float to well-formed decimal text, whatever the locale; infinite or zero if out of range.
[[nodiscard]] double decimalToFloat(std::string_view text);

} // namespace idemlab::php
