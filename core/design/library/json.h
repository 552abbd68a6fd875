#pragma once

#include "core/design/semantics/context.h"

namespace idemlab::php {

/// PHP's JSON_* constants. The first two are for decoding, and share their numbers with the next two.
enum JsonFlag : int {
    JsonObjectAsArray = 1,
    JsonBigintAsString = 2,
    JsonHexTag = 1,
    JsonHexAmp = 2,
    JsonHexApos = 4,
    JsonHexQuot = 8,
    JsonForceObject = 16,
    JsonNumericCheck = 32,
    JsonUnescapedSlashes = 64,
    JsonPrettyPrint = 128,
    JsonUnescapedUnicode = 256,
    JsonPreserveZeroFraction = 1024,
    JsonUnescapedLineTerminators = 2048,
    JsonThrowOnError = 1 << 22,
};

/// PHP's JSON_ERROR_* constants.
enum class JsonFault {
    Depth = 1,
    Mismatch = 2,
    Control = 3,
    Syntax = 4,
    Utf8 = 5,
    NotFinite = 7,
    Property = 9,
    Utf16 = 10
};

[[noreturn]] void throwJsonException(JsonFault fault);

/// Both throw a JsonException, whatever the flags. They follow PHP where it differs from other readers and
/// writers: in numbers, in escapes, and in which fault is reported.
[[nodiscard]] std::string encodeJson(Context& context, const Value& value, std::int64_t flags,
                                     std::int64_t depth = 512);
[[nodiscard]] Value decodeJson(Context& context, std::string_view text, std::int64_t flags,
                               std::int64_t depth);

/// Removes the first character from `text`, which is not empty. Throws a JsonException unless it is UTF-8.
char32_t takeCodePoint(std::string_view& text);

/// Ends the request at a flag that PHP knows and we do not.
void checkJsonFlags(std::int64_t flags);

} // namespace idemlab::php
