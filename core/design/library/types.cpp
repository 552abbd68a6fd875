#include "core/design/library/families.h"
#include "core/design/semantics/convert.h"

#include <array>

namespace idemlab::php {

namespace {

template <Value::Type type>
Value hasType(Context& /*context*/, Arguments a) {
    return a[0].type() == type;
}

template <Value::Type type>
Value castTo(Context& context, Arguments a) {
    return cast(context, a[0], type);
}

Value isNumeric(Context& /*context*/, Arguments a) {
    return a[0].isInt() || a[0].isFloat() || (a[0].isString() && numericPrefix(a[0].asString()).whole);
}

Value oldTypeName(Context& /*context*/, Arguments a) {
    constexpr std::array names{"NULL", "boolean", "integer", "double", "string", "array", "object"};
    return names.at(static_cast<std::size_t>(a[0].type()));
}

Value debugType(Context& /*context*/, Arguments a) {
    return typeName(a[0]);
}

} // namespace

std::vector<Builtin> typeBuiltins() {
    using Type = Value::Type;
    return {
        {"is_null(mixed $value): bool", hasType<Type::Null>, Builtin::Opaque},
        {"is_bool(mixed $value): bool", hasType<Type::Bool>, Builtin::Opaque},
        {"is_int(mixed $value): bool", hasType<Type::Int>, Builtin::Opaque},
        {"is_integer(mixed $value): bool", hasType<Type::Int>, Builtin::Opaque},
        {"is_float(mixed $value): bool", hasType<Type::Float>, Builtin::Opaque},
        {"is_string(mixed $value): bool", hasType<Type::String>, Builtin::Opaque},
        {"is_array(mixed $value): bool", hasType<Type::Array>, Builtin::Opaque},
        {"is_object(mixed $value): bool", hasType<Type::Object>, Builtin::Opaque},
        {"is_scalar(mixed $value): bool",
         [](Context&, Arguments a) -> Value { return !a[0].isNull() && membersOf(a[0]) == nullptr; },
         Builtin::Opaque},
        {"is_numeric(mixed $value): bool", isNumeric},
        {"intval(mixed $value): int", castTo<Type::Int>},
        {"floatval(mixed $value): float", castTo<Type::Float>},
        {"strval(mixed $value): string", castTo<Type::String>, Builtin::Opaque},
        {"boolval(mixed $value): bool", castTo<Type::Bool>, Builtin::Opaque},
        {"gettype(mixed $value): string", oldTypeName, Builtin::Opaque},
        {"get_debug_type(mixed $value): string", debugType, Builtin::Opaque},
        {"get_class(object $object): string", debugType, Builtin::Opaque},
    };
}

} // namespace idemlab::php
