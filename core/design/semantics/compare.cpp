#include "core/design/semantics/compare.h"

#include "core/design/semantics/convert.h"

#include <algorithm>
#include <cmath>

namespace idemlab::php {

namespace {

template <typename Operand>
int threeWay(const Operand& left, const Operand& right) {
    return left == right ? 0 : (left < right ? -1 : 1);
}

bool isNumber(const Value& value) {
    return value.isInt() || value.isFloat();
}

int looseOrder(Context& context, const Value& left, const Value& right);

int orderOfStrings(Context& context, const std::string& left, const std::string& right) {
    context.scan(left.size() + right.size());
    const NumericPrefix a = numericPrefix(left);
    const NumericPrefix b = a.whole ? numericPrefix(right) : NumericPrefix{};
    if (!b.whole) {
        return threeWay(left, right);
    }
    if ((a.overflows && b.number.isInt()) || (b.overflows && a.number.isInt())) {
        return (a.overflows ? a.number.asFloat() > 0 : b.number.asFloat() < 0) ? 1 : -1;
    }
    // Where rounding would make two different numbers equal, PHP compares their text.
    const int order = looseOrder(context, a.number, b.number);
    const bool rounded =
        (a.overflows && b.overflows) || (a.number.isFloat() && std::isinf(a.number.asFloat()));
    return order == 0 && rounded ? threeWay(left, right) : order;
}

int orderOfNumberAndString(Context& context, const Value& left, const Value& right) {
    const bool textFirst = left.isString();
    const Value& number = textFirst ? right : left;
    const std::string& text = (textFirst ? left : right).asString();
    if (number.isFloat() && std::isnan(number.asFloat())) {
        return 1;
    }
    context.scan(text.size());
    const NumericPrefix prefix = numericPrefix(text);
    const int order = prefix.whole ? looseOrder(context, number, prefix.number)
                                   : threeWay(toString(context, number).asString(), text);
    return textFirst ? -order : order;
}

int orderOfArrays(Context& context, const Array& left, const Array& right) {
    if (&left == &right || left.size() != right.size()) {
        return threeWay(left.size(), right.size());
    }
    for (const auto& [key, member] : left) {
        context.spend(1 + (key.isString() ? key.asString().size() / 64 : 0));
        const Value* other = right.find(key);
        if (const int order = other != nullptr ? looseOrder(context, member, *other) : 1; order != 0) {
            return order;
        }
    }
    return 0;
}

int orderWithObject(Context& context, const Value& left, const Value& right) {
    if (left.isObject() && right.isObject()) {
        return left.asObject().className == right.asObject().className
                   ? orderOfArrays(context, left.asObject().properties, right.asObject().properties)
                   : 1;
    }
    const Value& other = left.isObject() ? right : left;
    if (!isNumber(other)) {
        return left.isObject() ? 1 : -1;
    }
    return looseOrder(context, cast(context, left, other.type()), cast(context, right, other.type()));
}

int looseOrder(Context& context, const Value& left, const Value& right) {
    if (left.isInt() && right.isInt()) {
        return isLess(context, left, right) ? -1 : (isLess(context, right, left) ? 1 : 0);
    }
    if (isNumber(left) && isNumber(right)) {
        return threeWay(toFloat(context, left), toFloat(context, right));
    }
    if (left.isString() && right.isString()) {
        return orderOfStrings(context, left.asString(), right.asString());
    }
    if ((left.isNull() && right.isString()) || (left.isString() && right.isNull())) {
        return threeWay(left.isString() && !left.asString().empty(),
                        right.isString() && !right.asString().empty());
    }
    if (left.isNull() || left.isBool() || right.isNull() || right.isBool()) {
        return threeWay(toBool(left), toBool(right));
    }
    if (left.isObject() || right.isObject()) {
        return orderWithObject(context, left, right);
    }
    if (left.isArray() || right.isArray()) {
        return left.type() == right.type() ? orderOfArrays(context, left.asArray(), right.asArray())
                                           : (left.isArray() ? 1 : -1);
    }
    return orderOfNumberAndString(context, left, right);
}

} // namespace

bool identical(Context& context, const Value& left, const Value& right) {
    if (left.type() != right.type()) {
        return false;
    }
    switch (left.type()) {
    case Value::Type::Int: return looseOrder(context, left, right) == 0;
    case Value::Type::Float: return left.asFloat() == right.asFloat();
    case Value::Type::String:
        context.scan(left.asString().size());
        return left.asString() == right.asString();
    case Value::Type::Array:
        return &left.asArray() == &right.asArray() ||
               std::ranges::equal(left.asArray(), right.asArray(), [&](const auto& a, const auto& b) {
                   context.spend(1);
                   return identical(context, a.key, b.key) && identical(context, a.value, b.value);
               });
    case Value::Type::Object:
        // Renaming a token copies the object that holds it, and so would change the answer.
        context.inspectAll(left);
        return &left.asObject() == &right.asObject();
    default: return left == right;
    }
}

bool isLess(Context& context, const Value& left, const Value& right) {
    if (!left.isInt() || !right.isInt()) {
        return compare(context, left, right) < 0;
    }
    return mayBeTime(left) || mayBeTime(right) ? context.isEarlier(left.asInt(), right.asInt())
                                               : left.asInt() < right.asInt();
}

bool isAtMost(Context& context, const Value& left, const Value& right) {
    return left.isInt() && right.isInt() ? !isLess(context, right, left) : compare(context, left, right) <= 0;
}

bool looselyEqual(Context& context, const Value& left, const Value& right) {
    return looseOrder(context, left, right) == 0;
}

int compare(Context& context, const Value& left, const Value& right) {
    for (const Value* operand : {&left, &right}) {
        if (!operand->isInt()) {
            context.inspectAll(*operand);
        }
    }
    return looseOrder(context, left, right);
}

} // namespace idemlab::php
