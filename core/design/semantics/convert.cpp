#include "core/design/semantics/convert.h"

#include "core/design/semantics/classes.h"
#include "core/design/syntax/lexer.h"
#include "core/values/text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace idemlab::php {

namespace {

/// Lays out digits given as "d.ddde+x" in PHP's way, which keeps up to `widest` digits before the point.
std::string laidOut(double number, std::string_view scientific, int widest) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "NAN" : (number < 0 ? "-INF" : "INF");
    }
    const std::size_t mark = scientific.find('e');
    const int exponent = std::stoi(std::string(scientific.substr(mark + 1)));
    std::string digits(scientific.substr(0, mark));
    std::erase_if(digits, [](char c) { return !isDigit(c); });
    digits.erase(std::max<std::size_t>(digits.find_last_not_of('0') + 1, 1));
    const std::string sign = std::signbit(number) ? "-" : "";
    if (exponent < -4 || exponent >= widest) {
        return fmt::format("{}{}.{}E{:+}", sign, digits[0], digits.size() > 1 ? digits.substr(1) : "0",
                           exponent);
    }
    if (exponent < 0) {
        return sign + "0." + std::string(-exponent - 1, '0') + digits;
    }
    const std::size_t whole = exponent + 1;
    return sign +
           (digits.size() > whole ? digits.insert(whole, ".") : digits.append(whole - digits.size(), '0'));
}

void appendSource(std::string& text, const Value& value, std::size_t bytes) {
    const Array* members = membersOf(value);
    if (value.isString()) {
        text += "'" + value.asString().substr(0, bytes) + "'";
    } else if (value.isFloat()) {
        text += withPoint(exactFloatText(value.asFloat()));
    } else if (value.isInt()) {
        text += std::to_string(value.asInt());
    } else if (members == nullptr) {
        text += value.isNull() ? "null" : (value.asBool() ? "true" : "false");
    } else if (value.isObject() && members->empty()) {
        text += value.asObject().className;
    } else {
        text += value.isArray() ? "[" : value.asObject().className + "(";
        const bool list = members->isList();
        for (std::size_t i = 0; i < members->size() && text.size() < bytes; ++i) {
            const auto& [key, member] = members->entry(i);
            text += i > 0 ? ", " : "";
            if (value.isObject() && key.isString()) {
                text += key.asString().substr(0, bytes) + ": ";
            } else if (!list) {
                appendSource(text, key, bytes);
                text += " => ";
            }
            appendSource(text, member, bytes);
        }
        text += value.isArray() ? "]" : ")";
    }
}

} // namespace

NumericPrefix numericPrefix(std::string_view text) {
    constexpr std::string_view space = " \t\n\r\v\f";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; };
    const auto pastSign = [&](std::size_t i) { return at(i) == '+' || at(i) == '-' ? i + 1 : i; };
    const auto pastDigits = [&](std::size_t i) {
        return std::min(text.find_first_not_of("0123456789", i), text.size());
    };

    const std::size_t first = pastSign(0);
    if (!isDigit(at(first)) && !(at(first) == '.' && isDigit(at(first + 1)))) {
        return {};
    }
    const std::size_t wholeEnd = pastDigits(first);
    std::size_t end = at(wholeEnd) == '.' ? pastDigits(wholeEnd + 1) : wholeEnd;
    if ((at(end) | 0x20) == 'e' && isDigit(at(pastSign(end + 1)))) {
        end = pastDigits(pastSign(end + 1));
    }
    const bool whole = text.find_first_not_of(space, end) == std::string_view::npos;
    text = text.substr(0, end).substr(at(0) == '+' ? 1 : 0);
    std::int64_t integer = 0;
    if (end == wholeEnd &&
        std::from_chars(text.data(), text.data() + text.size(), integer).ec == std::errc{}) {
        return {integer, whole};
    }
    return {decimalToFloat(text), whole, end == wholeEnd};
}

bool fitsInt(double number) {
    return number >= -0x1p63 && number < 0x1p63;
}

std::int64_t wrappedInt(double number) {
    if (!std::isfinite(number)) {
        return 0;
    }
    const auto size = static_cast<std::uint64_t>(std::fmod(std::fabs(number), 0x1p64));
    return static_cast<std::int64_t>(number < 0 ? 0 - size : size);
}

std::int64_t impliedInt(Context& context, double number) {
    const std::int64_t whole = wrappedInt(number);
    if (static_cast<double>(whole) != number) {
        context.warn("Implicit conversion from float " + exactFloatText(number) + " to int loses precision");
    }
    return whole;
}

std::string floatText(double number) {
    return laidOut(number, fmt::format("{:.13e}", number), 14);
}

std::string exactFloatText(double number) {
    std::array<char, 32> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size() - 1, number, std::chars_format::scientific);
    return laidOut(number, buffer.data(), 17);
}

std::string withPoint(const std::string& number) {
    return number.find_first_of(".N") == std::string::npos ? number + ".0" : number;
}

bool toBool(const Value& value) {
    switch (value.type()) {
    case Value::Type::Null: return false;
    case Value::Type::Bool: return value.asBool();
    case Value::Type::Int: return value.asInt() != 0;
    case Value::Type::Float: return value.asFloat() != 0;
    case Value::Type::String: return !value.asString().empty() && value.asString() != "0";
    case Value::Type::Array: return !value.asArray().empty();
    case Value::Type::Object: break;
    }
    return true;
}

std::int64_t toInt(Context& context, const Value& value) {
    context.inspectTime(value);
    if (value.isString()) {
        context.inspect(value.asString());
        const Value number = numericPrefix(value.asString()).number;
        if (number.isFloat() && std::isfinite(number.asFloat()) && !fitsInt(number.asFloat())) {
            using Limits = std::numeric_limits<std::int64_t>;
            return number.asFloat() > 0 ? Limits::max() : Limits::min();
        }
        return toInt(context, number);
    }
    if (value.isObject()) {
        context.warn("Object of class " + typeName(value) + " could not be converted to int");
    }
    return value.isInt() ? value.asInt() : (value.isFloat() ? wrappedInt(value.asFloat()) : toBool(value));
}

double toFloat(Context& context, const Value& value) {
    context.inspectTime(value);
    if (value.isString()) {
        context.inspect(value.asString());
        const Value number = numericPrefix(value.asString()).number;
        const bool negativeZero = number == Value(0) && trimmed(value.asString()).starts_with('-');
        return negativeZero ? -0.0 : toFloat(context, number);
    }
    if (value.isObject()) {
        context.warn("Object of class " + typeName(value) + " could not be converted to float");
    }
    return value.isFloat() ? value.asFloat()
                           : static_cast<double>(value.isInt() ? value.asInt() : toBool(value));
}

Value toString(Context& context, const Value& value) {
    switch (value.type()) {
    case Value::Type::String: return value;
    case Value::Type::Int: return std::to_string(toInt(context, value));
    case Value::Type::Float: return floatText(value.asFloat());
    case Value::Type::Array: context.warn("Array to string conversion"); return "Array";
    case Value::Type::Object:
        if (isInstance(value, "Throwable")) {
            throw Halt{"the text of an exception holds PHP's stack trace, which a design does not have. "
                       "Use getMessage()"};
        }
        throwError("Error", "Object of class " + typeName(value) + " could not be converted to string");
    default: return toBool(value) ? "1" : "";
    }
}

const Array& openProperties(const Value& object) {
    const Object& held = object.asObject();
    if (held.className != "stdClass" && held.className != "Response") {
        throw Halt{"a design cannot list the properties of a " + held.className + ". Read each by its name"};
    }
    return held.properties;
}

Value cast(Context& context, const Value& value, Value::Type type) {
    if (value.type() == type) {
        return value;
    }
    switch (type) {
    case Value::Type::Bool: return toBool(value);
    case Value::Type::Int: return toInt(context, value);
    case Value::Type::Float: return toFloat(context, value);
    case Value::Type::String: return toString(context, value);
    default: break;
    }
    const bool array = type == Value::Type::Array;
    Array members;
    if (membersOf(value) != nullptr) {
        members = array ? openProperties(value) : value.asArray();
    } else if (!value.isNull()) {
        members.set(array ? Value(0) : Value("scalar"), value);
    }
    Value result = array ? Value(std::move(members)) : Value(Object{"stdClass", std::move(members)});
    context.admit(result);
    return result;
}

std::string typeName(const Value& value) {
    constexpr std::array names{"null", "bool", "int", "float", "string", "array"};
    return value.isObject() ? qualifiedName(value.asObject().className)
                            : names.at(static_cast<std::size_t>(value.type()));
}

std::string sourceText(const Value& value, std::size_t characters) {
    std::string text;
    appendSource(text, value, 4 * characters);
    return shortened(text, characters);
}

} // namespace idemlab::php
