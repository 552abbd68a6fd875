#pragma once

#include "core/values/json.h"
#include "core/values/names.h"

namespace idemlab::live {

/// Refuses a member of a JSON object or a query that is not one of `known`.
[[nodiscard]] Expected<void> checkFields(const Value& fields, const std::vector<std::string>& known);

/// A whole number in a range, from JSON or from a query's text. Without a fallback it is required.
[[nodiscard]] Expected<std::int64_t> numberField(const Value& fields, std::string_view name,
                                                 std::int64_t least, std::int64_t most,
                                                 std::optional<std::int64_t> fallback);

[[nodiscard]] Expected<std::optional<std::string>> textField(const Value& fields, std::string_view name);

template <typename Enum>
[[nodiscard]] Expected<std::optional<Enum>> nameField(const Value& fields, std::string_view name) {
    const Value& field = fields[name];
    if (field.isNull()) {
        return std::nullopt;
    }
    return parseName<Enum>(field.isString() ? field.asString() : writeJson(field));
}

} // namespace idemlab::live
