#pragma once

#include "core/design/library/builtins.h"

namespace idemlab::php {

[[nodiscard]] std::vector<Builtin> typeBuiltins();
[[nodiscard]] std::vector<Builtin> numberBuiltins();
[[nodiscard]] std::vector<Builtin> searchBuiltins();
[[nodiscard]] std::vector<Builtin> stringBuiltins();
[[nodiscard]] std::vector<Builtin> formatBuiltins();
[[nodiscard]] std::vector<Builtin> encodingBuiltins();
[[nodiscard]] std::vector<Builtin> arrayQueryBuiltins();
[[nodiscard]] std::vector<Builtin> arrayShapeBuiltins();
[[nodiscard]] std::vector<Builtin> sortBuiltins();

/// Throws PHP's ValueError, or another class, about argument `position`, counted from 1.
[[noreturn]] void rejectArgument(std::string_view function, int position, std::string_view parameter,
                                 std::string_view complaint, const char* className = "ValueError");

/// Ends the request at a use of a function that we cannot match with PHP.
[[noreturn]] void haltUnsupported(std::string_view what);

/// The part of a string or list that an offset and a length select. Negative ones count from the end.
struct Slice {
    Slice(std::size_t size, std::int64_t offset, const Value& length);
    std::size_t first;
    std::size_t count;
};

/// Like std::string::find, but charges for each near miss.
[[nodiscard]] std::size_t findText(Context& context, std::string_view text, std::string_view wanted,
                                   std::size_t from = 0);

/// PHP's round(), half away from zero.
[[nodiscard]] double roundTo(double number, std::int64_t places);

} // namespace idemlab::php
