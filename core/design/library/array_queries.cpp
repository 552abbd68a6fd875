#include "core/design/library/families.h"
#include "core/design/semantics/compare.h"
#include "core/design/semantics/convert.h"
#include "core/design/semantics/members.h"

#include <algorithm>

namespace idemlab::php {

namespace {

Value countOf(Context& /*context*/, Arguments a) {
    if (!a[0].isArray()) {
        rejectArgument("count", 1, "value", "must be of type Countable|array, " + typeName(a[0]) + " given",
                       "TypeError");
    }
    return std::int64_t{std::ssize(a[0].asArray())};
}

Value keyOf(Context& context, Arguments a) {
    const auto same = a[2].asBool() ? identical : looselyEqual;
    for (const auto& [key, member] : a[1].asArray()) {
        context.spend(1);
        if (same(context, a[0], member)) {
            return key;
        }
    }
    return false;
}

Value hasKey(Context& context, Arguments a) {
    if (membersOf(a[0]) != nullptr) {
        rejectArgument("array_key_exists", 1, "key", "must be a valid array offset type", "TypeError");
    }
    return a[1].asArray().find(arrayKey(context, a[0])) != nullptr;
}

template <bool last>
Value outerKey(Context& /*context*/, Arguments a) {
    const Array& array = a[0].asArray();
    return array.empty() ? Value() : array.entry(last ? array.size() - 1 : 0).key;
}

template <Value Array::Entry::* part>
Value listOf(Context& /*context*/, Arguments a) {
    Array list;
    for (const Array::Entry& entry : a[0].asArray()) {
        list.append(entry.*part);
    }
    return list;
}

/// The members whose keys are in all the other arrays, or in none of them.
template <bool shared>
Value filterByKeys(Context& context, Arguments a) {
    Array kept;
    for (const Array::Entry& entry : a[0].asArray()) {
        const auto agrees = [&](const Array::Entry& other) {
            context.spend(1);
            return (other.value.asArray().find(arrayKey(context, entry.key)) != nullptr) == shared;
        };
        context.spend(1);
        if (std::ranges::all_of(a[1].asArray(), agrees)) {
            kept.set(entry.key, entry.value);
        }
    }
    return kept;
}

} // namespace

std::vector<Builtin> arrayQueryBuiltins() {
    return {
        {"count($value): int", countOf, Builtin::Opaque},
        {"in_array(mixed $needle, array $haystack, bool $strict = false): bool",
         [](Context& c, Arguments a) -> Value { return !keyOf(c, a).isBool(); }, Builtin::Opaque},
        {"array_search(mixed $needle, array $haystack, bool $strict = false): int|string|false", keyOf,
         Builtin::Opaque},
        {"array_key_exists($key, array $array): bool", hasKey, Builtin::Opaque},
        {"array_key_first(array $array): int|string|null", outerKey<false>, Builtin::Opaque},
        {"array_key_last(array $array): int|string|null", outerKey<true>, Builtin::Opaque},
        {"array_is_list(array $array): bool",
         [](Context& c, Arguments a) -> Value {
             return c.spend(a[0].asArray().size()), a[0].asArray().isList();
         },
         Builtin::Opaque},
        {"array_keys(array $array): array", listOf<&Array::Entry::key>, Builtin::Opaque},
        {"array_values(array $array): array", listOf<&Array::Entry::value>, Builtin::Opaque},
        {"array_intersect_key(array $array, array ...$arrays): array", filterByKeys<true>, Builtin::Opaque},
        {"array_diff_key(array $array, array ...$arrays): array", filterByKeys<false>, Builtin::Opaque},
    };
}

} // namespace idemlab::php
