#include "core/design/library/json.h"

#include "core/design/library/families.h"

#include <array>
#include <bit>

namespace idemlab::php {

namespace {

const char* faultText(JsonFault fault) {
    switch (fault) {
    case JsonFault::Depth: return "Maximum stack depth exceeded";
    case JsonFault::Mismatch: return "State mismatch (invalid or malformed JSON)";
    case JsonFault::Control: return "Control character error, possibly incorrectly encoded";
    case JsonFault::Utf8: return "Malformed UTF-8 characters, possibly incorrectly encoded";
    case JsonFault::NotFinite: return "Inf and NaN cannot be JSON encoded";
    case JsonFault::Property: return "The decoded property name is invalid";
    case JsonFault::Utf16: return "Single unpaired UTF-16 surrogate in unicode escape";
    case JsonFault::Syntax: break;
    }
    return "Syntax error";
}

} // namespace

void throwJsonException(JsonFault fault) {
    throw Thrown{"JsonException", faultText(fault), static_cast<int>(fault)};
}

char32_t takeCodePoint(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const int ones = std::countl_one(lead);
    const std::size_t size = std::max(ones, 1);
    char32_t point = lead & (0x7FU >> ones);
    bool valid = ones != 1 && ones <= 4 && size <= text.size();
    for (std::size_t i = 1; valid && i < size; ++i) {
        valid = (text[i] & 0xC0) == 0x80;
        point = point << 6 | (text[i] & 0x3F);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (!valid || point < smallest[size] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) {
        throwJsonException(JsonFault::Utf8);
    }
    text.remove_prefix(size);
    return point;
}

void checkJsonFlags(std::int64_t flags) {
    if ((flags & (1 << 9 | 1 << 20 | 1 << 21)) != 0) {
        haltUnsupported("the JSON flags for partial output and for invalid UTF-8");
    }
}

} // namespace idemlab::php
