#include "core/server/fields.h"

#include "core/payments/api/form.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {

Expected<void> checkFields(const Value& fields, const std::vector<std::string>& known) {
    if (!fields.isArray()) {
        return fail("the body must be a JSON object.");
    }
    for (const auto& [key, unused] : fields.asArray()) {
        const std::string name = keyText(key);
        if (std::ranges::count(known, name) == 0) {
            return fail(fmt::format("unknown field '{}'. {}", shortened(name, 60), suggestion(name, known)));
        }
    }
    return {};
}

Expected<std::int64_t> numberField(const Value& fields, std::string_view name, std::int64_t least,
                                   std::int64_t most, std::optional<std::int64_t> fallback) {
    const Value& field = fields[name];
    const auto number =
        field.isNull() ? fallback : (field.isInt() ? field.asInt() : parseInteger(textOf(fields, name)));
    if (!number || *number < least || *number > most) {
        return fail(fmt::format("{} must be a whole number from {} to {}.", name, least, most));
    }
    return *number;
}

Expected<std::optional<std::string>> textField(const Value& fields, std::string_view name) {
    if (fields[name].isNull()) {
        return std::nullopt;
    }
    if (!fields[name].isString()) {
        return fail(fmt::format("{} must be a string.", name));
    }
    return fields[name].asString();
}

} // namespace idemlab::live
