#include "core/design/syntax/parser.h"
#include "core/values/text.h"

#include <algorithm>
#include <array>

namespace idemlab::php {

namespace {

// PHP 8's precedence, weakest first.
enum Level {
    WordOr = 1,
    WordXor,
    WordAnd,
    Assignment,
    Conditional,
    Coalescing,
    LogicalOr,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Ordering,
    Joining,
    Shift,
    Sum,
    Product,
    Negation,
    Instance,
    Sign,
    Exponent
};

constexpr std::array<std::pair<std::string_view, Level>, 29> infixLevels{{
    {"or", WordOr},
    {"xor", WordXor},
    {"and", WordAnd},
    {"?", Conditional},
    {"??", Coalescing},
    {"||", LogicalOr},
    {"&&", LogicalAnd},
    {"|", BitwiseOr},
    {"^", BitwiseXor},
    {"&", BitwiseAnd},
    {"==", Equality},
    {"!=", Equality},
    {"===", Equality},
    {"!==", Equality},
    {"<=>", Equality},
    {"<", Ordering},
    {"<=", Ordering},
    {">", Ordering},
    {">=", Ordering},
    {".", Joining},
    {"<<", Shift},
    {">>", Shift},
    {"+", Sum},
    {"-", Sum},
    {"*", Product},
    {"/", Product},
    {"%", Product},
    {"**", Exponent},
    {"instanceof", Instance},
}};

constexpr std::array<std::string_view, 14> assignments{
    "=", "+=", "-=", "*=", "/=", "%=", "**=", ".=", "&=", "|=", "^=", "<<=", ">>=", "?\?="};

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> casts{{{"int", "int"},
                                                                              {"integer", "int"},
                                                                              {"float", "float"},
                                                                              {"double", "float"},
                                                                              {"string", "string"},
                                                                              {"bool", "bool"},
                                                                              {"boolean", "bool"},
                                                                              {"array", "array"},
                                                                              {"object", "object"}}};

bool canBeDereferenced(const Node& node) {
    return node.is(Kind::Literal) ? node.value.isString()
                                  : !node.is(Kind::New) && !node.is(Kind::Match) && !node.is(Kind::Isset) &&
                                        !node.is(Kind::Empty);
}

} // namespace

Node Parser::expression(int weakest) {
    const Nested nested(*this);
    Node left = unary();
    for (int previous = 0;;) {
        const auto infix =
            std::ranges::find_if(infixLevels, [this](auto entry) { return sees(entry.first); });
        if (infix == infixLevels.end() || infix->second < weakest) {
            return left;
        }
        const auto [text, level] = *infix;
        const Position at = peek().at;
        if (level == previous && (level == Equality || level == Ordering)) {
            refuse(at, "comparisons do not chain in PHP. Join them with &&, or add brackets");
        }
        if (level == Conditional) {
            if (previous == Conditional && !(left[1].is(Kind::Absent) && sees(":", 1))) {
                refuse(at, "PHP needs brackets around a nested ?:, as in a ? b : (c ? d : e)");
            }
            left = ternary(std::move(left));
        } else if (take(); level == Instance) {
            const WrittenName name = expect(LexemeKind::Name, "a class");
            left = makeNode(Kind::InstanceOf, name.at, name.text, std::move(left));
        } else {
            Node right = expression(level == Coalescing || level == Exponent ? level : level + 1);
            const std::string_view spelling = level == WordOr ? "||" : (level == WordAnd ? "&&" : text);
            left = makeNode(Kind::Binary, at, std::string(spelling), std::move(left), std::move(right));
        }
        previous = level;
    }
}

Node Parser::ternary(Node condition) {
    Node choice = makeNode(Kind::Ternary, take().at, {}, std::move(condition));
    adopt(choice, sees(":") ? Node{} : expression());
    expect(":");
    adopt(choice, expression(Conditional + 1));
    return choice;
}

Node Parser::unary() {
    const Position at = peek().at;
    if (sees("!") || sees("-") || sees("+") || sees("~")) {
        const std::string& text = take().text;
        return makeNode(Kind::Unary, at, text, expression(text == "!" ? Negation : Sign));
    }
    if (sees("++") || sees("--")) {
        const std::string& text = take().text;
        return makeNode(Kind::Prefix, at, text, postfix(primary()));
    }
    if (accept("throw")) {
        return makeNode(Kind::Throw, at, {}, expression());
    }
    if (sees("(") && sees(")", 2)) {
        for (const auto& [spelling, type] : casts) {
            if (sees(spelling, 1)) {
                next_ += 3;
                return makeNode(Kind::Unary, at, std::string(type), expression(Sign));
            }
        }
    }
    Node operand = postfix(primary());
    if (sees("++") || sees("--")) {
        return makeNode(Kind::Postfix, at, take().text, std::move(operand));
    }
    if (std::ranges::any_of(assignments, [this](std::string_view text) { return sees(text); })) {
        std::string text = take().text;
        text.pop_back();
        return makeNode(Kind::Assign, at, std::move(text), std::move(operand), expression(Assignment));
    }
    return operand;
}

Node Parser::postfix(Node base) {
    while (canBeDereferenced(base)) {
        const Position at = peek().at;
        if (accept("[")) {
            base = makeNode(Kind::Index, at, {}, std::move(base), sees("]") ? Node{} : expression());
            expect("]");
        } else if (accept("->")) {
            base = member(std::move(base));
        } else if (accept("?->")) {
            base = makeNode(Kind::NullSafe, at, {}, member(std::move(base)));
        } else if (sees("(") && at.line == lexemes_[next_ - 1].at.line) {
            refuse(at, "a design cannot call a value. Call a function by its name");
        } else if (accept("::")) {
            expect("class");
            base = makeNode(Kind::Call, at, "\\get_class",
                            makeNode(Kind::Item, at, {}, Node{}, std::move(base)));
        } else {
            break;
        }
    }
    return base;
}

Node Parser::member(Node object) {
    const WrittenName name = expect(LexemeKind::Name, "the name of a property or method");
    Node access = makeNode(sees("(") ? Kind::Method : Kind::Property, name.at, name.text, std::move(object));
    return sees("(") ? arguments(std::move(access)) : std::move(access);
}

Node Parser::primary() {
    const Nested nested(*this);
    const Position at = peek().at;
    switch (peek().kind) {
    case LexemeKind::Variable: return makeNode(Kind::Variable, at, take().text);
    case LexemeKind::Literal: return makeLiteral(at, take().value);
    case LexemeKind::TemplateStart: return interpolation();
    default: break;
    }
    if (sees("(")) {
        return makeNode(Kind::Group, at, {}, condition());
    }
    if (accept("[")) {
        return array(at, "]");
    }
    refuseUnsupported();
    if (peek().kind != LexemeKind::Name) {
        unexpected("a value");
    }
    return named();
}

Node Parser::named() {
    const Position at = peek().at;
    if (const bool list = sees("list"); accept("array") || accept("list")) {
        expect("(");
        Node items = array(at, ")");
        items.text = list ? "list" : "array";
        return items;
    }
    if (accept("match")) {
        return match(at);
    }
    if (accept("empty")) {
        return makeNode(Kind::Empty, at, {}, condition());
    }
    if (accept("isset")) {
        Node test = makeNode(Kind::Isset, at);
        expect("(");
        do {
            adopt(test, expression());
        } while (accept(",") && !sees(")"));
        expect(")");
        return test;
    }
    if (accept("new")) {
        refuseUnsupported();
        const WrittenName name = expect(LexemeKind::Name, "a class such as RuntimeException");
        Node creation = makeNode(Kind::New, name.at, name.text);
        return sees("(") ? arguments(std::move(creation)) : std::move(creation);
    }
    if (sees("else") || sees("elseif") || sees("catch") || sees("finally") || sees("case") ||
        sees("return") || sees("if")) {
        unexpected("a value or a new statement");
    }
    const std::string& name = take().text;
    if (sees("(")) {
        return arguments(makeNode(Kind::Call, at, name));
    }
    if (accept("::")) {
        if (!accept("class")) {
            refuse(at, "a design has no static calls or class constants. Use $store, a function or a const");
        }
        return makeNode(Kind::ClassName, at, name);
    }
    const std::string word = lowerCase(name.substr(name.starts_with('\\') ? 1 : 0));
    if (word == "true" || word == "false" || word == "null") {
        return makeLiteral(at, word == "null" ? Value() : Value(word == "true"));
    }
    return makeNode(Kind::Constant, at, name);
}

Node Parser::array(Position at, std::string_view close) {
    Node items = makeNode(Kind::Array, at);
    commaList(close, [&] {
        const Position start = peek().at;
        if (accept("...")) {
            adopt(items, makeNode(Kind::Spread, start, {}, expression()));
            return;
        }
        Node first = sees(",") ? Node{} : expression();
        adopt(items, accept("=>") ? makeNode(Kind::Item, start, {}, std::move(first), expression())
                                  : makeNode(Kind::Item, start, {}, Node{}, std::move(first)));
    });
    return items;
}

Node Parser::match(Position at) {
    Node choice = makeNode(Kind::Match, at, {}, condition());
    expect("{");
    commaList("}", [&] {
        Node conditions = makeNode(Kind::Block, peek().at);
        if (accept("default")) {
            accept(",");
        } else {
            do {
                adopt(conditions, expression());
            } while (accept(",") && !sees("=>"));
        }
        expect("=>");
        const Position start = conditions.at;
        adopt(choice, makeNode(Kind::Arm, start, {}, std::move(conditions), expression()));
    });
    return choice;
}

Node Parser::interpolation() {
    Node parts = makeNode(Kind::Template, take().at);
    while (peek().kind != LexemeKind::TemplateEnd) {
        const bool braced = accept("{");
        adopt(parts, braced ? postfix(primary()) : primary());
        if (braced && !accept("}")) {
            refuse(peek().at, "{$...} in a string holds only a variable or its member. Join the rest with .");
        }
    }
    take();
    return parts;
}

Node Parser::arguments(Node call) {
    expect("(");
    commaList(")", [&] {
        const Position at = peek().at;
        if (accept("...")) {
            adopt(call, makeNode(Kind::Spread, at, {}, expression()));
            return;
        }
        std::string name;
        if (peek().kind == LexemeKind::Name && sees(":", 1)) {
            name = take().text;
            take();
        }
        adopt(call, makeNode(Kind::Item, at, std::move(name), Node{}, expression()));
    });
    return call;
}

} // namespace idemlab::php
