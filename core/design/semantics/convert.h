#pragma once

#include "core/design/semantics/context.h"

#include <optional>

namespace idemlab::php {

/// The number at the start of a string, by PHP 8's rules.
struct NumericPrefix {
    Value number;           // an int or a float; null if the string does not start with a number
    bool whole = false;     // nothing but space follows it
    bool overflows = false; // it is written as an int, but is too large for one
};

[[nodiscard]] NumericPrefix numericPrefix(std::string_view text);

[[nodiscard]] bool fitsInt(double number);
/// PHP's (int) of a float, which wraps around.
[[nodiscard]] std::int64_t wrappedInt(double number);
/// The same, where PHP did not expect a fraction and says so.
[[nodiscard]] std::int64_t impliedInt(Context& context, double number);

/// 14 digits, as a cast to string gives.
[[nodiscard]] std::string floatText(double number);
/// The fewest digits that read back as the same float, as json_encode and var_export give.
[[nodiscard]] std::string exactFloatText(double number);
/// Makes "3" into "3.0".
[[nodiscard]] std::string withPoint(const std::string& number);

[[nodiscard]] bool toBool(const Value& value);
[[nodiscard]] std::int64_t toInt(Context& context, const Value& value);
[[nodiscard]] double toFloat(Context& context, const Value& value);
/// A string Value. A string is passed on as it is, so this alone inspects no token.
[[nodiscard]] Value toString(Context& context, const Value& value);
[[nodiscard]] Value cast(Context& context, const Value& value, Value::Type type);

/// An object whose properties the design may list. A stdClass and a Response are.
[[nodiscard]] const Array& openProperties(const Value& object);

/// As PHP's messages and get_debug_type() name it.
[[nodiscard]] std::string typeName(const Value& value);

/// The value as PHP source on one line, cut short after about `characters`.
[[nodiscard]] std::string sourceText(const Value& value, std::size_t characters);

} // namespace idemlab::php
