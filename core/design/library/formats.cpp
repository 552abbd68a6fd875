#include "core/design/library/families.h"
#include "core/design/semantics/convert.h"
#include "core/design/syntax/lexer.h"

#include <fmt/format.h>

#include <cmath>

namespace idemlab::php {

namespace {

/// One conversion of sprintf(), such as %2$-08.3f.
struct Conversion {
    std::optional<std::size_t> argument;
    bool leftAligned = false;
    bool showsPlus = false;
    char padding = ' ';
    std::size_t width = 0;
    std::optional<std::size_t> precision;
    char letter = '\0';

    /// Reads it from the text after the %, and removes it from there.
    explicit Conversion(std::string_view& format) {
        const auto accept = [&](char wanted) {
            return format.starts_with(wanted) && (format.remove_prefix(1), true);
        };
        const auto take = [&] {
            if (format.empty()) {
                throwError("ValueError", "Missing padding character");
            }
            return std::exchange(format, format.substr(1))[0];
        };
        const auto number = [&] {
            std::size_t value = 0;
            while (!format.empty() && isDigit(format[0])) {
                value = std::min<std::size_t>(value * 10 + digitValue(take()), maxAllocatedBytes + 1);
            }
            return value;
        };
        if (const std::size_t end = format.find_first_not_of("0123456789");
            end > 0 && end < format.size() && format[end] == '$') {
            argument = number();
            take();
        }
        while (!format.empty() && std::string_view("-+ 0'").find(format[0]) != std::string_view::npos) {
            const char flag = take();
            leftAligned |= flag == '-';
            showsPlus |= flag == '+';
            padding = flag == '\'' ? take() : (flag == ' ' || flag == '0' ? flag : padding);
        }
        width = number();
        precision = accept('.') ? std::optional(number()) : std::nullopt;
        accept('l');
        letter = format.empty() ? '\0' : take();
    }

    [[nodiscard]] std::string padded(std::string text, bool hasSign) const {
        const std::size_t missing = width - std::min(width, text.size());
        if (leftAligned) {
            return text.append(missing, padding == '0' && (letter == 'd' || letter == 'u') ? ' ' : padding);
        }
        return text.insert(hasSign && padding == '0' ? 1 : 0, missing, padding);
    }

    [[nodiscard]] std::string withSign(std::string digits) const {
        digits.insert(0, showsPlus && digits[0] != '-' ? "+" : "");
        return padded(digits, !isDigit(digits[0]));
    }

    [[nodiscard]] std::string apply(Context& context, const Value& value) const {
        context.allocate(width);
        if (letter == '\0') {
            throwError("ValueError", "Missing format specifier at end of string");
        }
        if (letter == 's') {
            return padded(
                toString(context, value).asString().substr(0, precision.value_or(std::string::npos)), false);
        }
        if (letter == 'd') {
            return withSign(std::to_string(toInt(context, value)));
        }
        if (letter == 'f' || letter == 'F') {
            const double number = toFloat(context, value);
            if (!std::isfinite(number) || precision > 53) {
                haltUnsupported("%f with INF, NAN or more than 53 decimals");
            }
            return withSign(fmt::format("{:.{}f}", number == 0 ? 0.0 : number, precision.value_or(6)));
        }
        if (std::string_view("uxXob").find(letter) == std::string_view::npos || precision) {
            haltUnsupported("this format in sprintf(). Use %s, %d, %u, %f, %x, %X, %o or %b");
        }
        const std::string format = fmt::format("{{:{}}}", letter == 'u' ? 'd' : letter);
        return padded(fmt::format(fmt::runtime(format), static_cast<std::uint64_t>(toInt(context, value))),
                      false);
    }
};

Value printToString(Context& context, Arguments a) {
    const Array& values = a[1].asArray();
    std::string_view format = a[0].asString();
    std::string text;
    std::size_t next = 1;
    std::size_t needed = 0;
    for (std::size_t mark = 0; (mark = format.find('%')) != std::string_view::npos;) {
        text += format.substr(0, mark);
        format.remove_prefix(mark + 1);
        if (format.starts_with('%')) {
            text += std::exchange(format, format.substr(1))[0];
            continue;
        }
        const Conversion conversion(format);
        const std::size_t argument = conversion.argument ? *conversion.argument : next++;
        if (argument == 0) {
            throwError("ValueError",
                       "Argument number specifier must be greater than zero and less than 2147483647");
        }
        needed = std::max(needed, argument);
        if (argument <= values.size()) {
            text += context.made(conversion.apply(context, values.entry(argument - 1).value)).asString();
        }
    }
    if (needed > values.size()) {
        throwError("ArgumentCountError",
                   fmt::format("{} arguments are required, {} given", needed + 1, values.size() + 1));
    }
    return text.append(format);
}

Value groupedNumber(Context& context, Arguments a) {
    const std::int64_t decimals = std::max<std::int64_t>(a[1].asInt(), 0);
    const double number = roundTo(a[0].asFloat(), decimals);
    if (!std::isfinite(number) || decimals > 53) {
        haltUnsupported("number_format() with INF, NAN or more than 53 decimals");
    }
    std::string text = fmt::format("{:.{}f}", std::fabs(number), decimals);
    std::size_t point = std::min(text.find('.'), text.size());
    if (decimals > 0) {
        text.replace(point, 1, a[2].isNull() ? "." : a[2].asString());
    }
    const std::string separator = a[3].isNull() ? "," : a[3].asString();
    context.allocate(point / 3, separator.size());
    while (point > 3) {
        text.insert(point -= 3, separator);
    }
    return (number < 0 ? "-" : "") + text;
}

} // namespace

std::vector<Builtin> formatBuiltins() {
    return {
        {"sprintf(string $format, mixed ...$values): string", printToString},
        {"number_format(float $num, int $decimals = 0, ?string $decimal_separator = '.', "
         "?string $thousands_separator = ','): string",
         groupedNumber},
    };
}

} // namespace idemlab::php
