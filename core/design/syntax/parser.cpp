#include "core/design/syntax/parser.h"

#include "core/values/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace idemlab::php {

namespace {

/// Words that PHP keeps for itself, each with a space on both sides, and what to write in their place.
struct Unsupported {
    std::string_view words;
    std::string_view advice;
};

constexpr std::array<Unsupported, 14> unsupported{{
    {" echo print ", "Log with info(), or return a Response"},
    {" exit die __halt_compiler ", "Return a Response, such as problem(500, 'failed')"},
    {" class interface trait enum abstract final readonly extends implements public private protected var "
     "insteadof ",
     "Use functions, constants and arrays, and throw a built-in exception such as RuntimeException"},
    {" fn function ", "Declare a named function at the top level, and use foreach in place of a callback"},
    {" global static ", "Pass the value as an argument, or keep it in Memory"},
    {" include include_once require require_once eval ", "A design is one file: put the code in it"},
    {" goto ", "Use a loop or a function"},
    {" yield ", "Return an array"},
    {" clone ", "Objects are read-only here, so use the same one"},
    {" const use namespace declare ", "Move it to the top of the file, outside any function"},
    {" : endif endwhile endfor endforeach endswitch enddeclare ", "Put the statements in { and }"},
    {" & ", "In place of a reference, return the new value"},
    {" @ ", "Test first, with isset() or ??"},
    {" callable ", "Call a named function"},
}};

constexpr std::string_view keywords =
    " and array as break case catch continue default do else elseif empty finally for foreach if instanceof "
    "isset list match new or return switch throw try unset while xor true false null ";

bool listsWord(std::string_view words, const Lexeme& lexeme) {
    return (lexeme.kind == LexemeKind::Name || lexeme.kind == LexemeKind::Symbol) &&
           words.find(" " + lowerCase(lexeme.text) + " ") != std::string_view::npos;
}

[[noreturn]] void refuseNesting(Position at) {
    refuse(at, fmt::format("this is nested more than {} levels deep. Split it up with variables or functions",
                           maxSourceNesting));
}

} // namespace

void adopt(Node& parent, Node child) {
    parent.height = std::max(parent.height, child.height + 1);
    if (parent.height > maxSourceNesting) {
        refuseNesting(parent.at);
    }
    parent.children.push_back(std::move(child));
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
    if (++parser_.nesting_ > maxSourceNesting) {
        refuseNesting(parser_.peek().at);
    }
}

const Lexeme& Parser::peek(std::size_t ahead) const {
    return lexemes_[std::min(next_ + ahead, lexemes_.size() - 1)];
}

const Lexeme& Parser::take() {
    const Lexeme& taken = peek();
    next_ = std::min(next_ + 1, lexemes_.size() - 1);
    return taken;
}

bool Parser::sees(std::string_view text, std::size_t ahead) const {
    const Lexeme& lexeme = peek(ahead);
    if (lexeme.text.size() != text.size()) {
        return false;
    }
    return lexeme.kind == LexemeKind::Name ? lowerCase(lexeme.text) == text
                                           : lexeme.kind == LexemeKind::Symbol && lexeme.text == text;
}

bool Parser::accept(std::string_view text) {
    const bool seen = sees(text);
    next_ += seen ? 1 : 0;
    return seen;
}

void Parser::expect(std::string_view text) {
    if (accept(text)) {
        return;
    }
    if (const Lexeme& last = lexemes_[next_ - 1]; text == ";" && last.at.line < peek().at.line) {
        refuse(last.at, "a ';' is missing at the end of this line");
    }
    unexpected(fmt::format("'{}'", text));
}

WrittenName Parser::expect(LexemeKind kind, std::string_view what) {
    if (peek().kind != kind) {
        unexpected(what);
    }
    const Lexeme& found = take();
    return {found.at, found.text};
}

void Parser::unexpected(std::string_view wanted) const {
    const Lexeme& found = peek();
    if (sees("&")) {
        refuseUnsupported();
    }
    std::string text = shortened(found.text, 40);
    switch (found.kind) {
    case LexemeKind::End: text = "the end of the file"; break;
    case LexemeKind::Variable: text = "$" + text; break;
    case LexemeKind::Name:
    case LexemeKind::Symbol: text = "'" + text + "'"; break;
    default: break;
    }
    refuse(found.at, fmt::format("expected {}, but found {}", wanted, text));
}

void Parser::refuseUnsupported() const {
    for (const auto& [words, advice] : unsupported) {
        if (listsWord(words, peek())) {
            refuse(peek().at, fmt::format("a design cannot use '{}' here. {}", peek().text, advice));
        }
    }
}

WrittenName Parser::newName(std::string_view what) {
    const auto reserves = [this](const Unsupported& entry) { return listsWord(entry.words, peek()); };
    if (peek().kind == LexemeKind::Name &&
        (listsWord(keywords, peek()) || std::ranges::any_of(unsupported, reserves) ||
         peek().text.starts_with("__") || peek().text.find('\\') != std::string::npos)) {
        refuse(peek().at, fmt::format("PHP does not allow '{}' as {}. Choose another", peek().text, what));
    }
    return expect(LexemeKind::Name, what);
}

SourceFile parseSource(std::string_view source) {
    return Parser(Lexer(source).run()).file();
}

} // namespace idemlab::php
