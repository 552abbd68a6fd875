#pragma once

#include "core/design/syntax/lexer.h"

namespace idemlab::php {

/// Recursive descent for declarations and statements, and precedence climbing for expressions.
class Parser {
public:
    explicit Parser(std::vector<Lexeme> lexemes) : lexemes_(std::move(lexemes)) {}

    [[nodiscard]] SourceFile file();

private:
    /// Counts one level of recursion for as long as it lives.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        ~Nested() { --parser_.nesting_; }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;

    private:
        Parser& parser_;
    };

    [[nodiscard]] const Lexeme& peek(std::size_t ahead = 0) const;
    const Lexeme& take();
    /// Whether the lexeme is this symbol, or this keyword in any letter case.
    [[nodiscard]] bool sees(std::string_view text, std::size_t ahead = 0) const;
    bool accept(std::string_view text);
    void expect(std::string_view text);
    WrittenName expect(LexemeKind kind, std::string_view what);
    [[noreturn]] void unexpected(std::string_view wanted) const;
    /// Refuses a keyword or symbol of PHP that the design language leaves out.
    void refuseUnsupported() const;
    WrittenName newName(std::string_view what);

    /// Reads `item`s with commas between them, and then `close`.
    template <typename Item>
    void commaList(std::string_view close, const Item& item) {
        while (!accept(close)) {
            item();
            if (!accept(",") && !sees(close)) {
                unexpected("',' or '" + std::string(close) + "'");
            }
        }
    }

    void header(SourceFile& file);
    void imports(SourceFile& file);
    FunctionDeclaration function();
    ParameterDeclaration parameter();
    std::vector<WrittenName> type();

    Node statement();
    Node block();
    Node condition();
    Node expressions(std::string_view close);
    Node ifStatement(Position at);
    Node foreachStatement(Position at);
    Node switchStatement(Position at);
    Node tryStatement(Position at);
    Node breakStatement();

    Node expression(int weakest = 0);
    Node ternary(Node condition);
    Node unary();
    Node postfix(Node base);
    Node member(Node object);
    Node primary();
    Node named();
    Node array(Position at, std::string_view close);
    Node match(Position at);
    Node interpolation();
    Node arguments(Node call);

    std::vector<Lexeme> lexemes_;
    std::size_t next_ = 0;
    int nesting_ = 0;
};

/// Refuses a tree that grows too tall.
void adopt(Node& parent, Node child);

template <typename... Children>
[[nodiscard]] Node makeNode(Kind kind, Position at, std::string text = {}, Children... children) {
    Node node{kind, at, std::move(text)};
    (adopt(node, std::move(children)), ...);
    return node;
}

[[nodiscard]] inline Node makeLiteral(Position at, Value value) {
    return {Kind::Literal, at, {}, {}, std::move(value)};
}

} // namespace idemlab::php
