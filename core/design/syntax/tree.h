#pragma once

#include "core/values/value.h"

namespace idemlab::php {

struct Position {
    int line = 0;
    int column = 0;
};

/// Why a design cannot be compiled. It is thrown inside the compiler, and never leaves it.
struct Refusal {
    Position at;
    std::string message;
};

[[noreturn]] inline void refuse(Position at, std::string message) {
    throw Refusal{at, std::move(message)};
}

/// Each comment lists the node's text, if it has one, and then its children.
enum class Kind {
    Absent,     // stands for an optional child that was left out
    Literal,    // none: see Node::value
    Template,   // parts...
    Variable,   // name
    Constant,   // name
    ClassName,  // name, as in StoreError::class
    Array,      // items...
    Item,       // key, value; in a call, the text is the argument's name
    Spread,     // value
    Index,      // array, key
    Property,   // name; object
    Method,     // name; object, items...
    NullSafe,   // the Property or Method that was written with ?->
    Group,      // the expression in brackets
    Call,       // name; items...
    New,        // class; items...
    InstanceOf, // class; value
    Unary,      // operator or cast; operand
    Binary,     // operator; left, right
    Ternary,    // condition, then, else
    Assign,     // the operator before the =; target, value
    Prefix,     // ++ or --; target
    Postfix,    // ++ or --; target
    Isset,      // operands...
    Empty,      // operand
    Throw,      // exception
    Match,      // subject, arms...
    Arm,        // block of conditions (empty for default), result or body

    Block,   // statements or expressions...
    If,      // condition, body, condition, body..., then perhaps an else body
    For,     // first, conditions, next, body
    DoWhile, // body, condition
    Foreach, // array, key, value, body
    Switch,  // subject, arms...
    Break,   // break or continue, with the level as its value
    Return,  // value
    Try,     // body, finally, catches...
    Catch,   // variable, body, class names...
    Unset,   // targets...
};

struct Node {
    Kind kind = Kind::Absent;
    Position at;
    std::string text;
    std::vector<Node> children;
    Value value;
    int height = 0;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] const Node& operator[](std::size_t child) const { return children[child]; }
};

struct WrittenName {
    Position at;
    std::string text;
};

struct ParameterDeclaration {
    WrittenName name;
    std::vector<WrittenName> type; // the members of a union; empty if it has no type
    Node initial;
    bool variadic = false;
};

struct FunctionDeclaration {
    WrittenName name;
    std::vector<ParameterDeclaration> parameters;
    std::vector<WrittenName> returnType;
    Node body;
    Position end;
};

struct ConstantDeclaration {
    WrittenName name;
    Node value;
};

enum class Symbol { Class, Function, Constant };

struct Import {
    Symbol symbol = Symbol::Class;
    WrittenName name;
    std::string alias;
};

struct SourceFile {
    bool strictTypes = false;
    std::size_t headerEnd = 0; // the offset just past <?php and declare(), where a namespace line belongs
    std::size_t importsEnd = 0;
    bool namespaced = false; // it says `namespace Idemlab;`
    std::vector<Import> imports;
    std::vector<ConstantDeclaration> constants;
    std::vector<FunctionDeclaration> functions;
};

inline constexpr int maxSourceNesting = 200;

/// Throws a Refusal.
[[nodiscard]] SourceFile parseSource(std::string_view source);

} // namespace idemlab::php
