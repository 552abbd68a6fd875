#include "core/design/library/families.h"
#include "core/design/library/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

namespace idemlab::php {

Value Builtin::call(Context& context, Arguments arguments) const {
    const bool inspects = (traits & Opaque) == 0;
    for (const Value& argument : arguments) {
        inspects ? context.inspectAll(argument) : context.inspectTime(argument);
    }
    Value result = run(context, arguments);
    context.admit(result);
    if (inspects) {
        context.inspectAll(result);
    }
    return result;
}

const std::vector<Builtin>& allBuiltins() {
    static const std::vector<Builtin> all = [] {
        std::vector<Builtin> joined;
        for (const auto family :
             {typeBuiltins, numberBuiltins, searchBuiltins, stringBuiltins, formatBuiltins, encodingBuiltins,
              arrayQueryBuiltins, arrayShapeBuiltins, sortBuiltins}) {
            std::ranges::move(family(), std::back_inserter(joined));
        }
        return joined;
    }();
    return all;
}

const Array& builtinConstants() {
    using Int = std::numeric_limits<std::int64_t>;
    using Float = std::numeric_limits<double>;
    static const Array constants{
        {"PHP_INT_MAX", Int::max()},
        {"PHP_INT_MIN", Int::min()},
        {"PHP_INT_SIZE", 8},
        {"PHP_FLOAT_MAX", Float::max()},
        {"PHP_FLOAT_MIN", Float::min()},
        {"PHP_FLOAT_EPSILON", Float::epsilon()},
        {"PHP_EOL", "\n"},
        {"INF", Float::infinity()},
        {"NAN", Float::quiet_NaN()},
        {"STR_PAD_LEFT", 0},
        {"STR_PAD_RIGHT", 1},
        {"STR_PAD_BOTH", 2},
        {"SORT_REGULAR", 0},
        {"SORT_NUMERIC", 1},
        {"SORT_STRING", 2},
        {"JSON_OBJECT_AS_ARRAY", JsonObjectAsArray},
        {"JSON_BIGINT_AS_STRING", JsonBigintAsString},
        {"JSON_HEX_TAG", JsonHexTag},
        {"JSON_HEX_AMP", JsonHexAmp},
        {"JSON_HEX_APOS", JsonHexApos},
        {"JSON_HEX_QUOT", JsonHexQuot},
        {"JSON_FORCE_OBJECT", JsonForceObject},
        {"JSON_NUMERIC_CHECK", JsonNumericCheck},
        {"JSON_UNESCAPED_SLASHES", JsonUnescapedSlashes},
        {"JSON_PRETTY_PRINT", JsonPrettyPrint},
        {"JSON_UNESCAPED_UNICODE", JsonUnescapedUnicode},
        {"JSON_PRESERVE_ZERO_FRACTION", JsonPreserveZeroFraction},
        {"JSON_UNESCAPED_LINE_TERMINATORS", JsonUnescapedLineTerminators},
        {"JSON_THROW_ON_ERROR", JsonThrowOnError},
    };
    return constants;
}

std::string_view adviceInPlaceOf(std::string_view function) {
    constexpr auto advice = std::to_array<std::pair<std::string_view, std::string_view>>({
        {" time microtime hrtime date gmdate strtotime mktime ", "Use now(), which gives seconds"},
        {" uniqid rand mt_rand random_int random_bytes lcg_value ", "Use token()"},
        {" usleep time_nanosleep ", "Use sleep()"},
        {" error_log var_dump print_r var_export printf dd dump logger ", "Use info()"},
        {" header http_response_code abort response ", "Return respond() or problem()"},
        {" array_map array_filter array_reduce array_walk usort uksort uasort call_user_func ",
         "Use foreach"},
        {" preg_match preg_replace preg_split ",
         "Use strspn(), str_contains(), explode() or a ctype_ function"},
        {" serialize unserialize ", "Use json_encode() and json_decode()"},
        {" json_last_error json_last_error_msg ", "Pass JSON_THROW_ON_ERROR, and catch JsonException"},
        {" compact extract ", "Write the array out"},
        {" reset current key next end ", "Use array_key_first(), array_key_last() or foreach"},
        {" define ", "Write const NAME = value; at the top level"},
        {" apcu_fetch apcu_store ", "Use Memory"},
        {" file_get_contents file_put_contents fopen flock unlink exec system shell_exec passthru curl_init "
         "getenv ",
         "A design cannot reach files, the network or the shell; use Store and Provider"},
    });
    const std::string word = fmt::format(" {} ", function);
    const auto found =
        std::ranges::find_if(advice, [&](auto each) { return each.first.find(word) != std::string::npos; });
    return found == advice.end() ? "" : found->second;
}

void rejectArgument(std::string_view function, int position, std::string_view parameter,
                    std::string_view complaint, const char* className) {
    throwError(className, fmt::format("{}(): Argument #{}{} {}", function, position,
                                      parameter.empty() ? "" : fmt::format(" (${})", parameter), complaint));
}

void haltUnsupported(std::string_view what) {
    throw Halt{fmt::format("a design cannot use {}", what)};
}

Slice::Slice(std::size_t size, std::int64_t offset, const Value& length) {
    const auto within = [](std::int64_t place, std::int64_t most) {
        return std::clamp<std::int64_t>(place < 0 ? most + place : place, 0, most);
    };
    first = within(offset, static_cast<std::int64_t>(size));
    count = length.isNull() ? size - first : within(length.asInt(), static_cast<std::int64_t>(size - first));
}

} // namespace idemlab::php
