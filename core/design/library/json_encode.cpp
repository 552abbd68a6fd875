#include "core/design/library/json.h"
#include "core/design/semantics/convert.h"
#include "core/values/text.h"

#include <fmt/format.h>

#include <cmath>

namespace idemlab::php {

namespace {

struct JsonEncoder {
    Context& context;
    std::int64_t flags;
    std::int64_t maxDepth;
    std::string text;
    bool notFinite = false; // PHP goes on past this fault, so a later one takes its place

    [[nodiscard]] bool has(JsonFlag flag) const { return (flags & flag) != 0; }

    void write(const Value& value, int depth) {
        if (value.isString()) {
            const NumericPrefix prefix =
                has(JsonNumericCheck) ? numericPrefix(value.asString()) : NumericPrefix{};
            const bool numeric = prefix.whole && std::isfinite(toFloat(context, prefix.number));
            numeric ? write(prefix.number, depth) : string(value.asString());
        } else if (value.isFloat()) {
            notFinite |= !std::isfinite(value.asFloat());
            const std::string number = exactFloatText(value.asFloat());
            text += lowerCase(has(JsonPreserveZeroFraction) ? withPoint(number) : number);
        } else if (value.isArray()) {
            members(value.asArray(), !has(JsonForceObject) && value.asArray().isList(), depth + 1);
        } else if (value.isObject()) {
            members(openProperties(value), false, depth + 1);
        } else {
            text += sourceText(value, 20);
        }
    }

    void lineBreak(int depth) {
        if (has(JsonPrettyPrint)) {
            context.allocate(depth, 4);
            text.append("\n").append(4 * static_cast<std::size_t>(depth), ' ');
        }
    }

    void members(const Array& array, bool list, int depth) {
        text += list ? '[' : '{';
        for (const char* separator = ""; const auto& [key, member] : array) {
            text += std::exchange(separator, ",");
            lineBreak(depth);
            if (!list) {
                string(toString(context, key).asString());
                text += has(JsonPrettyPrint) ? ": " : ":";
            }
            write(member, depth);
        }
        if (depth > maxDepth && !(list && array.empty())) {
            throwJsonException(JsonFault::Depth);
        }
        if (!array.empty()) {
            lineBreak(depth - 1);
        }
        text += list ? ']' : '}';
    }

    [[nodiscard]] bool hides(char byte) const {
        return (has(JsonHexTag) && (byte == '<' || byte == '>')) || (has(JsonHexAmp) && byte == '&') ||
               (has(JsonHexApos) && byte == '\'') || (has(JsonHexQuot) && byte == '"');
    }

    void string(std::string_view rest) {
        context.spend(rest.size() / 4);
        text += '"';
        while (!rest.empty()) {
            const std::string_view before = rest;
            const char32_t point = takeCodePoint(rest);
            const bool endsLine = (point == 0x2028 || point == 0x2029) && !has(JsonUnescapedLineTerminators);
            const std::size_t brief = std::string_view("\"\\/\b\f\n\r\t").find(before[0]);
            if (hides(before[0])) {
                text += fmt::format("\\u{:04X}", unsigned{point});
            } else if (brief != std::string_view::npos && (point != '/' || !has(JsonUnescapedSlashes))) {
                text += {'\\', "\"\\/bfnrt"[brief]};
            } else if (point >= 0x20 && (point < 0x80 || (has(JsonUnescapedUnicode) && !endsLine))) {
                text += before.substr(0, before.size() - rest.size());
            } else if (point < 0x10000) {
                text += fmt::format("\\u{:04x}", unsigned{point});
            } else {
                text += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF));
            }
        }
        text += '"';
    }
};

} // namespace

std::string encodeJson(Context& context, const Value& value, std::int64_t flags, std::int64_t depth) {
    checkJsonFlags(flags);
    JsonEncoder encoder{context, flags, static_cast<int>(depth)};
    encoder.write(value, 0);
    if (encoder.notFinite) {
        throwJsonException(JsonFault::NotFinite);
    }
    return std::move(encoder.text);
}

} // namespace idemlab::php
