#include "core/design/library/families.h"
#include "core/design/semantics/convert.h"
#include "core/values/text.h"

#include <algorithm>
#include <bitset>

namespace idemlab::php {

namespace {

/// The bytes of a list such as "a..z_".
std::bitset<256> listedBytes(Context& context, std::string_view list) {
    std::bitset<256> listed;
    context.spend(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto first = static_cast<unsigned char>(list[i]);
        const bool range = i + 3 < list.size() && list.substr(i + 1, 2) == ".." &&
                           static_cast<unsigned char>(list[i + 3]) >= first;
        if (!range && list.substr(i, 2) == "..") {
            context.warn("Invalid '..'-range");
            continue;
        }
        i += range ? 3 : 0;
        for (unsigned byte = first; byte <= static_cast<unsigned char>(list[i]); ++byte) {
            listed.set(byte);
        }
    }
    return listed;
}

template <bool left, bool right>
Value trim(Context& context, Arguments a) {
    const std::bitset<256> listed = listedBytes(context, a[1].asString());
    std::string_view text = a[0].asString();
    while (left && !text.empty() && listed[static_cast<unsigned char>(text.front())]) {
        text.remove_prefix(1);
    }
    while (right && !text.empty() && listed[static_cast<unsigned char>(text.back())]) {
        text.remove_suffix(1);
    }
    return text;
}

Value substring(Context& /*context*/, Arguments a) {
    const Slice slice(a[0].asString().size(), a[1].asInt(), a[2]);
    return a[0].asString().substr(slice.first, slice.count);
}

std::string filler(Context& context, const std::string& pattern, std::size_t size) {
    context.allocate(size);
    std::string text = pattern;
    while (text.size() < size) {
        text += text;
    }
    return text.substr(0, size);
}

Value repeat(Context& context, Arguments a) {
    if (a[1].asInt() < 0) {
        rejectArgument("str_repeat", 2, "times", "must be greater than or equal to 0");
    }
    const std::size_t times = std::min(a[1].asInt(), maxAllocatedBytes + 1);
    return filler(context, a[0].asString(), a[0].asString().size() * times);
}

Value pad(Context& context, Arguments a) {
    const std::string& text = a[0].asString();
    const std::int64_t side = a[3].asInt();
    if (a[1].asInt() <= std::ssize(text)) {
        return a[0];
    }
    if (a[2].asString().empty()) {
        rejectArgument("str_pad", 3, "pad_string", "must be a non-empty string");
    }
    if (side < 0 || side > 2) {
        rejectArgument("str_pad", 4, "pad_type", "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    }
    const std::size_t missing = a[1].asInt() - text.size();
    const std::size_t before = side == 0 ? missing : (side == 1 ? 0 : missing / 2);
    return filler(context, a[2].asString(), before) + text +
           filler(context, a[2].asString(), missing - before);
}

template <bool alias>
Value implode(Context& context, Arguments a) {
    constexpr std::string_view name = alias ? "join" : "implode";
    if (a[1].isNull() && !a[0].isArray()) {
        rejectArgument(name, 1, "array", "must be of type array, string given", "TypeError");
    }
    if (!a[1].isNull() && a[0].isArray()) {
        rejectArgument(name, 1, "separator", "must be of type string, array given", "TypeError");
    }
    const std::string separator = a[0].isArray() ? "" : a[0].asString();
    const Array& members = a[a[0].isArray() ? 0 : 1].asArray();
    context.allocate(members.size(), separator.size());
    std::string text;
    for (const auto& [key, member] : members) {
        text.append(separator).append(toString(context, member).asString());
    }
    return text.erase(0, separator.size());
}

Value capitalise(Context& /*context*/, Arguments a) {
    const std::string& text = a[0].asString();
    return text.empty() ? text : upperCase(text.substr(0, 1)) + text.substr(1);
}

} // namespace

std::vector<Builtin> stringBuiltins() {
    return {
        {"strlen(string $string): int",
         [](Context&, Arguments a) -> Value { return std::int64_t{std::ssize(a[0].asString())}; }},
        {"substr(string $string, int $offset, ?int $length = null): string", substring},
        {"strtolower(string $string): string",
         [](Context&, Arguments a) -> Value { return lowerCase(a[0].asString()); }},
        {"strtoupper(string $string): string",
         [](Context&, Arguments a) -> Value { return upperCase(a[0].asString()); }},
        {"ucfirst(string $string): string", capitalise},
        {R"(trim(string $string, string $characters = " \n\r\t\v\0"): string)", trim<true, true>},
        {R"(ltrim(string $string, string $characters = " \n\r\t\v\0"): string)", trim<true, false>},
        {R"(rtrim(string $string, string $characters = " \n\r\t\v\0"): string)", trim<false, true>},
        {"str_repeat(string $string, int $times): string", repeat},
        {"str_pad(string $string, int $length, string $pad_string = ' ', int $pad_type = 1): string", pad},
        {"implode(array|string $separator, ?array $array = null): string", implode<false>},
        {"join(array|string $separator, ?array $array = null): string", implode<true>},
    };
}

} // namespace idemlab::php
