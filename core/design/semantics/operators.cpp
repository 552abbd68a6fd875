#include "core/design/semantics/operators.h"

#include "core/design/semantics/compare.h"
#include "core/design/semantics/convert.h"
#include "core/design/syntax/lexer.h"
#include "core/values/token.h"

#include <QtNumeric>

#include <fmt/format.h>

#include <cmath>

namespace idemlab::php {

namespace {

/// Reads the two operands of an arithmetic or bitwise operator as numbers.
struct Operands {
    Context& context;
    Operator op;
    const Value& left;
    const Value& right;

    [[nodiscard]] Value number(const Value& operand) const {
        if (operand.isString()) {
            context.inspect(operand.asString());
            if (NumericPrefix prefix = numericPrefix(operand.asString()); !prefix.number.isNull()) {
                if (!prefix.whole) {
                    context.warn("A non-numeric value encountered");
                }
                return std::move(prefix.number);
            }
        } else if (membersOf(operand) == nullptr) {
            return operand.isFloat() ? operand : Value(toInt(context, operand));
        }
        throwError("TypeError",
                   fmt::format("Unsupported operand types: {} {} {}", typeName(left),
                               operatorSpellings.at(static_cast<std::size_t>(op)), typeName(right)));
    }

    [[nodiscard]] std::int64_t integer(const Value& operand) const {
        const Value read = number(operand);
        if (read.isInt()) {
            return read.asInt();
        }
        if (!operand.isString()) {
            return impliedInt(context, read.asFloat());
        }
        const std::int64_t whole = toInt(context, operand);
        if (static_cast<double>(whole) != read.asFloat()) {
            context.warn("Implicit conversion from float-string \"" + operand.asString() +
                         "\" to int loses precision");
        }
        return whole;
    }
};

// Squares and multiplies as PHP does, since the point at which it turns to floats decides the rounding.
Value integerPower(std::int64_t base, std::int64_t exponent) {
    std::int64_t result = 1;
    while (exponent > 0) {
        const bool odd = exponent % 2 == 1;
        exponent = odd ? exponent - 1 : exponent / 2;
        std::int64_t& factor = odd ? result : base;
        const double wide = static_cast<double>(factor) * static_cast<double>(base);
        std::int64_t product = 0;
        if (qMulOverflow(factor, base, &product)) {
            return odd ? wide * std::pow(static_cast<double>(base), static_cast<double>(exponent))
                       : static_cast<double>(result) * std::pow(wide, static_cast<double>(exponent));
        }
        factor = product;
    }
    return result;
}

/// Nothing if the result is a float.
std::optional<Value> integerArithmetic(Operator op, std::int64_t a, std::int64_t b) {
    std::int64_t result = 0;
    bool inexact = false;
    switch (op) {
    case Operator::Add: inexact = qAddOverflow(a, b, &result); break;
    case Operator::Subtract: inexact = qSubOverflow(a, b, &result); break;
    case Operator::Multiply: inexact = qMulOverflow(a, b, &result); break;
    case Operator::Power: return b < 0 ? std::nullopt : std::optional(integerPower(a, b));
    default:
        if (b == -1) {
            return integerArithmetic(Operator::Multiply, a, b);
        }
        inexact = b == 0 || a % b != 0;
        result = inexact ? 0 : a / b;
    }
    return inexact ? std::nullopt : std::optional(Value(result));
}

/// A time moved by some seconds is as exact as it was, so this alone does not inspect it.
std::optional<Value> shiftedTime(Operator op, const Value& time, const Value& seconds) {
    constexpr std::int64_t longestShift = std::int64_t{1} << 29;
    constexpr std::int64_t farFromOverflow = std::int64_t{1} << 60;
    if (op > Operator::Subtract || !mayBeTime(time) || time.asInt() > farFromOverflow || !seconds.isInt() ||
        seconds.asInt() > longestShift || seconds.asInt() < -longestShift) {
        return std::nullopt;
    }
    const Value shifted = time.asInt() + (op == Operator::Add ? seconds.asInt() : -seconds.asInt());
    return mayBeTime(shifted) ? std::optional(shifted) : std::nullopt;
}

Value arithmetic(const Operands& operands) {
    if (operands.op == Operator::Subtract && mayBeTime(operands.left) && mayBeTime(operands.right)) {
        return operands.context.timeSince(operands.left.asInt(), operands.right.asInt());
    }
    const bool swapped = operands.op == Operator::Add && mayBeTime(operands.right);
    if (auto time = swapped ? shiftedTime(operands.op, operands.right, operands.left)
                            : shiftedTime(operands.op, operands.left, operands.right)) {
        return *std::move(time);
    }
    const Value left = operands.number(operands.left);
    const Value right = operands.number(operands.right);
    if (left.isInt() && right.isInt()) {
        if (auto exact = integerArithmetic(operands.op, left.asInt(), right.asInt())) {
            return *std::move(exact);
        }
    }
    const double a = toFloat(operands.context, left);
    const double b = toFloat(operands.context, right);
    switch (operands.op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Power: return std::pow(a, b);
    default: break;
    }
    if (b == 0) {
        throwError("DivisionByZeroError", "Division by zero");
    }
    return a / b;
}

std::int64_t bits(Operator op, std::int64_t a, std::int64_t b) {
    return op == Operator::BitAnd ? a & b : (op == Operator::BitOr ? a | b : a ^ b);
}

Value bitsOfStrings(Context& context, Operator op, const std::string& a, const std::string& b) {
    context.inspect(a);
    context.inspect(b);
    const std::size_t shared = std::min(a.size(), b.size());
    std::string result = op == Operator::BitOr ? (a.size() > shared ? a : b) : std::string(shared, '\0');
    for (std::size_t i = 0; i < shared; ++i) {
        result[i] = static_cast<char>(bits(op, a[i], b[i]));
    }
    return context.made(std::move(result));
}

Value integerOperation(const Operands& operands) {
    const Operator op = operands.op;
    const bool bitwise = op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor;
    if (bitwise && operands.left.isString() && operands.right.isString()) {
        return bitsOfStrings(operands.context, op, operands.left.asString(), operands.right.asString());
    }
    const std::int64_t a = operands.integer(operands.left);
    const std::int64_t b = operands.integer(operands.right);
    if (bitwise) {
        return bits(op, a, b);
    }
    if (op == Operator::Modulo) {
        if (b == 0) {
            throwError("DivisionByZeroError", "Modulo by zero");
        }
        return b == -1 ? std::int64_t{0} : a % b;
    }
    if (b < 0) {
        throwError("ArithmeticError", "Bit shift by negative number");
    }
    return op == Operator::ShiftRight ? a >> std::min<std::int64_t>(b, 63)
                                      : (b > 63 ? std::int64_t{0} : a << b);
}

void concatenate(Context& context, Value& left, const Value& right) {
    Value joined = toString(context, left);
    const Value tail = toString(context, right);
    left = {};
    const std::string* before = &joined.asString();
    std::string& text = joined.mutableString();
    const bool wasToken = tokenNumber(text).has_value();
    context.allocate(tail.asString().size() + (&text == before ? 0 : text.size()));
    context.inspect(tail.asString());
    text += tail.asString();
    if (wasToken || tokenNumber(text)) {
        context.tokenInspected();
    }
    left = std::move(joined);
}

void unite(Context& context, Value& left, const Value& right) {
    context.admit(right, 0);
    Array& united = context.writable(left);
    for (const auto& [key, member] : right.asArray()) {
        if (united.find(key) == nullptr) {
            united.set(key, member);
        }
    }
}

Value comparison(Context& context, Operator op, const Value& left, const Value& right) {
    switch (op) {
    case Operator::Equal: return looselyEqual(context, left, right);
    case Operator::NotEqual: return !looselyEqual(context, left, right);
    case Operator::Identical: return identical(context, left, right);
    case Operator::NotIdentical: return !identical(context, left, right);
    case Operator::Less: return isLess(context, left, right);
    case Operator::LessOrEqual: return isAtMost(context, left, right);
    case Operator::Greater: return isLess(context, right, left);
    case Operator::GreaterOrEqual: return isAtMost(context, right, left);
    case Operator::Spaceship: return compare(context, left, right);
    default: return toBool(left) != toBool(right);
    }
}

/// Counts as Perl does: "az" becomes "ba", and "Z9" becomes "AA0".
std::string nextString(std::string text) {
    char carry = '1';
    for (auto place = text.rbegin(); place != text.rend(); ++place) {
        const int lower = *place | 0x20;
        if (!isDigit(*place) && (lower < 'a' || lower > 'z')) {
            return text;
        }
        if (*place != '9' && lower != 'z') {
            ++*place;
            return text;
        }
        *place = static_cast<char>(*place == '9' ? '0' : *place - 25);
        carry = *place == '0' ? '1' : *place;
    }
    return carry + text;
}

} // namespace

void applyOperator(Context& context, Operator op, Value& left, const Value& right) {
    if (op >= Operator::Equal) {
        left = comparison(context, op, left, right);
    } else if (op == Operator::Concat) {
        concatenate(context, left, right);
    } else if (op == Operator::Add && left.isArray() && right.isArray()) {
        unite(context, left, right);
    } else if (op <= Operator::Divide || op == Operator::Power) {
        left = arithmetic({context, op, left, right});
    } else {
        left = integerOperation({context, op, left, right});
    }
}

Value bitwiseNot(Context& context, const Value& value) {
    if (value.isString()) {
        return bitsOfStrings(context, Operator::BitXor, value.asString(),
                             std::string(value.asString().size(), '\xFF'));
    }
    if (!value.isInt() && !value.isFloat()) {
        throwError("TypeError", "Cannot perform bitwise not on " + typeName(value));
    }
    return ~(value.isInt() ? toInt(context, value) : impliedInt(context, value.asFloat()));
}

void increment(Context& context, Value& value, int change) {
    if (membersOf(value) != nullptr) {
        throwError("TypeError", (change > 0 ? "Cannot increment " : "Cannot decrement ") + typeName(value));
    }
    if (value.isString() && !numericPrefix(value.asString()).whole) {
        context.inspect(value.asString());
        if (change > 0) {
            value = context.made(nextString(value.asString()));
        } else if (value.asString().empty()) {
            value = -1;
        }
    } else if (!value.isBool() && (change > 0 || !value.isNull())) {
        applyOperator(context, Operator::Add, value, change);
    }
}

} // namespace idemlab::php
