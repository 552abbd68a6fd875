#include "core/design/library/families.h"
#include "core/design/semantics/compare.h"
#include "core/design/semantics/convert.h"
#include "core/design/semantics/operators.h"
#include "core/design/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace idemlab::php {

namespace {

double shiftedPoint(double number, int places) {
    const double scale = std::pow(10.0, std::abs(places));
    return places >= 0 ? number * scale : number / scale;
}

template <bool largest>
Value extreme(Context& context, Arguments a) {
    constexpr std::string_view name = largest ? "max" : "min";
    const bool listed = a[1].asArray().empty();
    if (listed && !a[0].isArray()) {
        rejectArgument(name, 1, "value", "must be of type array, " + typeName(a[0]) + " given", "TypeError");
    }
    if (listed && a[0].asArray().empty()) {
        rejectArgument(name, 1, "value", "must contain at least one element");
    }
    const Array& candidates = (listed ? a[0] : a[1]).asArray();
    const Value* best = listed ? &candidates.entry(0).value : a.data();
    for (std::size_t i = listed ? 1 : 0; i < candidates.size(); ++i) {
        // The order of the operands matters for values that have no order, such as NAN.
        const Value& next = candidates.entry(i).value;
        const int order = listed ? -compare(context, *best, next) : compare(context, next, *best);
        best = (largest ? order > 0 : order < 0) ? &next : best;
    }
    return *best;
}

Value absolute(Context& context, Arguments a) {
    if (a[0].isFloat()) {
        return std::fabs(a[0].asFloat());
    }
    applyOperator(context, Operator::Multiply, a[0], a[0].asInt() < 0 ? -1 : 1);
    return a[0];
}

Value divideInts(Context& /*context*/, Arguments a) {
    if (a[1].asInt() == 0) {
        throwError("DivisionByZeroError", "Division by zero");
    }
    if (a[1].asInt() == -1 && a[0].asInt() == std::numeric_limits<std::int64_t>::min()) {
        throwError("ArithmeticError", "Division of PHP_INT_MIN by -1 is not an integer");
    }
    return a[0].asInt() / a[1].asInt();
}

Value rounded(Context& context, Arguments a) {
    const double number = toFloat(context, a[0]);
    return a[0].isInt() && a[1].asInt() >= 0 ? number : roundTo(number, a[1].asInt());
}

Value sum(Context& context, Arguments a) {
    Value total = 0;
    for (const auto& [key, member] : a[0].asArray()) {
        if (membersOf(member) == nullptr) {
            applyOperator(context, Operator::Add, total,
                          member.isString() ? numericPrefix(member.asString()).number : member);
        }
    }
    return total;
}

Value power(Context& context, Arguments a) {
    applyOperator(context, Operator::Power, a[0], a[1]);
    return a[0];
}

} // namespace

// PHP 8.2 first rounds to the 15 digits that a float is sure to hold, so that 1.955 gives 1.96.
double roundTo(double number, std::int64_t places) {
    if (!std::isfinite(number) || number == 0) {
        return number;
    }
    const int wanted = static_cast<int>(std::clamp<std::int64_t>(places, -1000, 1000));
    const int sure = 14 - static_cast<int>(std::floor(std::log10(std::fabs(number))));
    double scaled = shiftedPoint(number, wanted);
    if (sure > wanted && sure - 15 < wanted) {
        const int used = std::max(sure, -60);
        scaled = shiftedPoint(std::round(shiftedPoint(number, used)), -std::abs(wanted - used));
    } else if (std::fabs(scaled) >= 1e15) {
        return number;
    }
    scaled = std::copysign(std::floor(std::fabs(scaled) + 0.5), scaled);
    if (std::abs(wanted) < 23) {
        return shiftedPoint(scaled, -wanted);
    }
    const double result = decimalToFloat(fmt::format("{:f}e{}", scaled, -wanted));
    return std::isfinite(result) ? result : number;
}

std::vector<Builtin> numberBuiltins() {
    return {
        {"min(mixed $value, mixed ...$values)", extreme<false>},
        {"max(mixed $value, mixed ...$values)", extreme<true>},
        {"abs(int|float $num): int|float", absolute},
        {"intdiv(int $num1, int $num2): int", divideInts},
        {"pow(mixed $num, mixed $exponent): int|float", power},
        {"floor(int|float $num): float",
         [](Context& c, Arguments a) -> Value { return std::floor(toFloat(c, a[0])); }},
        {"ceil(int|float $num): float",
         [](Context& c, Arguments a) -> Value { return std::ceil(toFloat(c, a[0])); }},
        {"round(int|float $num, int $precision = 0): float", rounded},
        {"array_sum(array $array): int|float", sum},
    };
}

} // namespace idemlab::php
