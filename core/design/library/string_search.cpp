#include "core/design/library/families.h"
#include "core/design/semantics/convert.h"
#include "core/design/syntax/lexer.h"

#include <algorithm>
#include <bitset>

namespace idemlab::php {

namespace {

constexpr std::size_t notFound = std::string_view::npos;

Value position(Context& context, Arguments a) {
    const std::int64_t size = std::ssize(a[0].asString());
    const std::int64_t offset = a[2].asInt();
    if (offset < -size || offset > size) {
        rejectArgument("strpos", 3, "offset", "must be contained in argument #1 ($haystack)");
    }
    const std::size_t found =
        findText(context, a[0].asString(), a[1].asString(), offset < 0 ? size + offset : offset);
    return found == notFound ? Value(false) : Value(static_cast<std::int64_t>(found));
}

/// The pieces of `text` between separators: at most `most`, the last of which holds the rest.
std::vector<std::string_view> pieces(Context& context, std::string_view text, std::string_view separator,
                                     std::size_t most = notFound) {
    std::vector<std::string_view> found;
    for (std::size_t at = 0;
         found.size() + 1 < most && (at = findText(context, text, separator)) != notFound;) {
        found.push_back(text.substr(0, at));
        text.remove_prefix(at + separator.size());
    }
    found.push_back(text);
    return found;
}

Value explode(Context& context, Arguments a) {
    if (a[0].asString().empty()) {
        rejectArgument("explode", 1, "separator", "cannot be empty");
    }
    const std::int64_t limit = a[2].asInt();
    const auto found = pieces(context, a[1].asString(), a[0].asString(), limit < 0 ? notFound : limit);
    context.allocateMembers(found.size());
    Array list;
    for (std::int64_t i = 0; i < std::ssize(found) + std::min<std::int64_t>(limit, 0); ++i) {
        list.append(found[i]);
    }
    return list;
}

void replaceAll(Context& context, std::string& text, const std::string& search,
                const std::string& replacement) {
    context.spend(10);
    context.inspect(text);
    if (search.empty()) {
        return;
    }
    const auto found = pieces(context, text, search);
    context.allocate(found.size() - 1, replacement.size());
    std::string replaced(found[0]);
    for (std::size_t i = 1; i < found.size(); ++i) {
        replaced.append(replacement).append(found[i]);
    }
    text = std::move(replaced);
}

std::string replacedIn(Context& context, Arguments a, std::string text) {
    const Value searches = cast(context, a[0], Value::Type::Array);
    for (std::size_t i = 0; i < searches.asArray().size() && !text.empty(); ++i) {
        const Value search = toString(context, searches.asArray().entry(i).value);
        Value replacement = a[1];
        if (a[1].isArray()) {
            replacement = i < a[1].asArray().size() ? toString(context, a[1].asArray().entry(i).value) : "";
        }
        replaceAll(context, text, search.asString(), replacement.asString());
    }
    return text;
}

Value replace(Context& context, Arguments a) {
    if (a[0].isString() && a[1].isArray()) {
        rejectArgument("str_replace", 2, "replace",
                       "must be of type string when argument #1 ($search) is a string", "TypeError");
    }
    if (a[2].isString()) {
        return replacedIn(context, a, a[2].asString());
    }
    Array replaced;
    for (const auto& [key, subject] : a[2].asArray()) {
        replaced.set(key, replacedIn(context, a, toString(context, subject).asString()));
    }
    return replaced;
}

Value span(Context& /*context*/, Arguments a) {
    std::bitset<256> allowed;
    for (const unsigned char byte : a[1].asString()) {
        allowed.set(byte);
    }
    const std::string& text = a[0].asString();
    return std::int64_t{std::ranges::find_if(text, [&](unsigned char byte) { return !allowed[byte]; }) -
                        text.begin()};
}

bool isLetter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

template <bool (*belongs)(char)>
Value consistsOf(Context& /*context*/, Arguments a) {
    if (!a[0].isString()) {
        haltUnsupported("a ctype_ function on " + typeName(a[0]) + ", which PHP deprecates. Pass a string");
    }
    return !a[0].asString().empty() && std::ranges::all_of(a[0].asString(), belongs);
}

bool isLetterOrDigit(char c) {
    return isLetter(c) || isDigit(c);
}

bool isHexDigit(char c) {
    return digitValue(c) < 16;
}

bool isPrintable(char c) {
    return c >= ' ' && c <= '~';
}

} // namespace

std::size_t findText(Context& context, std::string_view text, std::string_view wanted, std::size_t from) {
    for (; !wanted.empty() && (from = text.find(wanted[0], from)) != notFound; ++from) {
        context.spend(1 + wanted.size() / 64);
        if (text.substr(from).starts_with(wanted)) {
            break;
        }
    }
    return from;
}

std::vector<Builtin> searchBuiltins() {
    return {
        {"str_contains(string $haystack, string $needle): bool",
         [](Context& c, Arguments a) -> Value {
             return findText(c, a[0].asString(), a[1].asString()) != notFound;
         }},
        {"str_starts_with(string $haystack, string $needle): bool",
         [](Context&, Arguments a) -> Value { return a[0].asString().starts_with(a[1].asString()); }},
        {"str_ends_with(string $haystack, string $needle): bool",
         [](Context&, Arguments a) -> Value { return a[0].asString().ends_with(a[1].asString()); }},
        {"strpos(string $haystack, string $needle, int $offset = 0): int|false", position},
        {"strspn(string $string, string $characters): int", span},
        {"explode(string $separator, string $string, int $limit = 9223372036854775807): array", explode},
        {"str_replace(array|string $search, array|string $replace, array|string $subject)", replace},
        {"ctype_digit(mixed $text): bool", consistsOf<isDigit>},
        {"ctype_alpha(mixed $text): bool", consistsOf<isLetter>},
        {"ctype_alnum(mixed $text): bool", consistsOf<isLetterOrDigit>},
        {"ctype_xdigit(mixed $text): bool", consistsOf<isHexDigit>},
        {"ctype_print(mixed $text): bool", consistsOf<isPrintable>},
    };
}

} // namespace idemlab::php
