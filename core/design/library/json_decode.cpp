#include "core/design/library/json.h"
#include "core/design/semantics/convert.h"
#include "core/design/syntax/lexer.h"

#include <utility>

namespace idemlab::php {

namespace {

struct JsonDecoder {
    Context& context;
    std::string_view rest;
    std::int64_t flags;
    std::int64_t maxDepth;

    [[nodiscard]] char peek(std::size_t ahead = 0) const { return ahead < rest.size() ? rest[ahead] : '\0'; }

    void skipSpace() { rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n\r"), rest.size())); }

    bool accept(char wanted) {
        skipSpace();
        return rest.starts_with(wanted) && (rest.remove_prefix(1), true);
    }

    /// PHP reads the next token before it sees that it does not fit, and so reports a fault in it first.
    [[noreturn]] void unexpected() {
        if (accept('"')) {
            string();
        } else if (!rest.empty() && takeCodePoint(rest) < 0x20) {
            throwJsonException(JsonFault::Control);
        }
        throwJsonException(JsonFault::Syntax);
    }

    Value value(int depth) {
        context.spend(2);
        if (accept('"')) {
            return string();
        }
        if (const bool list = accept('['); list || accept('{')) {
            return members(list, depth + 1);
        }
        if (isDigit(peek(peek() == '-' ? 1 : 0))) {
            return number();
        }
        for (const std::string_view word : {"true", "false", "null"}) {
            if (rest.starts_with(word)) {
                rest.remove_prefix(word.size());
                return word == "null" ? Value() : Value(word == "true");
            }
        }
        unexpected();
    }

    bool closes(bool list) {
        if (accept(list ? '}' : ']')) {
            throwJsonException(JsonFault::Mismatch);
        }
        return accept(list ? ']' : '}');
    }

    Value members(bool list, int depth) {
        if (depth >= maxDepth) {
            throwJsonException(JsonFault::Depth);
        }
        context.admit({}, depth);
        const bool object = !list && (flags & JsonObjectAsArray) == 0;
        Array read;
        while (!closes(list)) {
            if ((!read.empty() && !accept(',')) || (!list && !accept('"'))) {
                unexpected();
            }
            const Value key = list ? Value(std::int64_t{std::ssize(read)}) : string();
            if (!list && !accept(':')) {
                unexpected();
            }
            read.set(key, value(depth));
            if (object && key.asString().starts_with('\0')) {
                throwJsonException(JsonFault::Property);
            }
        }
        return object ? Value(Object{"stdClass", std::move(read)}) : Value(std::move(read));
    }

    Value number() {
        std::size_t end = peek() == '-' ? 1 : 0;
        const auto digits = [&](std::size_t from) {
            end =
                isDigit(peek(from)) ? std::min(rest.find_first_not_of("0123456789", from), rest.size()) : end;
        };
        peek(end) == '0' ? void(++end) : digits(end);
        if (peek(end) == '.') {
            digits(end + 1);
        }
        if ((peek(end) | 0x20) == 'e') {
            digits(end + (peek(end + 1) == '+' || peek(end + 1) == '-' ? 2 : 1));
        }
        const std::string_view text = std::exchange(rest, rest.substr(end)).substr(0, end);
        const NumericPrefix read = numericPrefix(text);
        if (read.overflows && (flags & JsonBigintAsString) != 0) {
            return text;
        }
        return read.number;
    }

    /// The code unit of the \uXXXX that comes next, if one does.
    std::optional<char32_t> takeUnit() {
        char32_t unit = 0;
        for (std::size_t i = 2; i < 6; ++i) {
            if (!rest.starts_with("\\u") || digitValue(peek(i)) == 16) {
                return std::nullopt;
            }
            unit = unit * 16 + digitValue(peek(i));
        }
        rest.remove_prefix(6);
        return unit;
    }

    char32_t escaped() {
        if (const std::size_t brief = std::string_view("\"\\/bfnrt").find(peek(1));
            brief != std::string::npos) {
            rest.remove_prefix(2);
            return "\"\\/\b\f\n\r\t"[brief];
        }
        const auto high = takeUnit();
        if (!high) {
            throwJsonException(JsonFault::Syntax);
        }
        if (*high < 0xD800 || *high >= 0xE000) {
            return *high;
        }
        const char32_t low = takeUnit().value_or(0);
        if (*high >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
            throwJsonException(JsonFault::Utf16);
        }
        return ((*high - 0xD7C0) << 10) + (low & 0x3FF);
    }

    Value string() {
        std::string text;
        while (peek() != '"') {
            if (static_cast<unsigned char>(peek()) < 0x20) {
                throwJsonException(JsonFault::Control);
            }
            appendUtf8(text, peek() == '\\' ? escaped() : takeCodePoint(rest));
        }
        rest.remove_prefix(1);
        return text;
    }
};

} // namespace

Value decodeJson(Context& context, std::string_view text, std::int64_t flags, std::int64_t depth) {
    checkJsonFlags(flags);
    context.spend(text.size() / 4);
    JsonDecoder decoder{context, text, flags, depth};
    Value value = decoder.value(0);
    decoder.skipSpace();
    if (!decoder.rest.empty()) {
        decoder.unexpected();
    }
    return value;
}

} // namespace idemlab::php
