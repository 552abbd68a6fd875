#pragma once

#include "core/design/semantics/context.h"

#include <array>

namespace idemlab::php {

enum class Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Concat,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Spaceship,
    Xor
};

/// In the order of the enum.
inline constexpr std::array<std::string_view, 22> operatorSpellings{
    "+", "-",  "*",  "/",   "%",   "**", "&",  "|", "^",  "<<",  ">>",
    ".", "==", "!=", "===", "!==", "<",  "<=", ">", ">=", "<=>", "xor"};

/// `left = left op right`. Working in place lets `.=` grow a string without copying it.
void applyOperator(Context& context, Operator op, Value& left, const Value& right);

[[nodiscard]] Value bitwiseNot(Context& context, const Value& value);

/// ++ for a `change` of 1, and -- for -1.
void increment(Context& context, Value& value, int change);

} // namespace idemlab::php
