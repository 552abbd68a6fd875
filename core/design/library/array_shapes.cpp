#include "core/design/library/families.h"
#include "core/design/semantics/members.h"

namespace idemlab::php {

namespace {

void copyEntry(Array& target, const Array::Entry& entry, bool keepIntKey) {
    if (keepIntKey || entry.key.isString()) {
        target.set(entry.key, entry.value);
    } else {
        target.append(entry.value);
    }
}

Array slicedArray(Context& context, const Array& array, Slice slice, bool keepIntKeys) {
    context.allocateMembers(slice.count);
    Array part;
    for (std::size_t i = 0; i < slice.count; ++i) {
        copyEntry(part, array.entry(slice.first + i), keepIntKeys);
    }
    return part;
}

Value sliceOf(Context& context, Arguments a) {
    return slicedArray(context, a[0].asArray(), {a[0].asArray().size(), a[1].asInt(), a[2]}, a[3].asBool());
}

Value merged(Context& context, Arguments a) {
    Array all;
    for (const auto& [position, array] : a[0].asArray()) {
        spreadInto(context, all, array.asArray());
    }
    return all;
}

Value replaced(Context& context, Arguments a) {
    Array& all = context.writable(a[0]);
    for (const auto& [position, array] : a[1].asArray()) {
        for (const Array::Entry& entry : array.asArray()) {
            copyEntry(all, entry, true);
        }
    }
    return a[0];
}

Value reversed(Context& /*context*/, Arguments a) {
    Array result;
    for (std::size_t i = a[0].asArray().size(); i-- > 0;) {
        copyEntry(result, a[0].asArray().entry(i), a[1].asBool());
    }
    return result;
}

Value flipped(Context& context, Arguments a) {
    Array result;
    for (const auto& [key, member] : a[0].asArray()) {
        if (member.isInt() || member.isString()) {
            context.inspectTime(member);
            result.set(member, key);
        } else {
            context.warn("array_flip(): Can only flip string and integer values, entry skipped");
        }
        context.spend(1);
    }
    return result;
}

Value shift(Context& context, Arguments a) {
    const Array& array = a[0].asArray();
    if (array.empty()) {
        return {};
    }
    Value first = array.entry(0).value;
    a[0] = slicedArray(context, array, {array.size(), 1, {}}, false);
    return first;
}

Value push(Context& context, Arguments a) {
    spreadInto(context, context.writable(a[0]), a[1].asArray());
    return std::int64_t{std::ssize(a[0].asArray())};
}

Value countedRange(Context& context, Arguments a) {
    if (!a[0].isInt() || !a[1].isInt()) {
        haltUnsupported("range() with anything but two ints. Use a for loop");
    }
    const std::int64_t last = a[1].asInt();
    Array list;
    for (std::int64_t i = a[0].asInt();; i += i < last ? 1 : -1) {
        context.allocateMembers(1);
        list.append(i);
        if (i == last) {
            return list;
        }
    }
}

} // namespace

std::vector<Builtin> arrayShapeBuiltins() {
    return {
        {"array_merge(array ...$arrays): array", merged, Builtin::Opaque},
        {"array_replace(array $array, array ...$replacements): array", replaced, Builtin::Opaque},
        {"array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array",
         sliceOf, Builtin::Opaque},
        {"array_reverse(array $array, bool $preserve_keys = false): array", reversed, Builtin::Opaque},
        {"array_flip(array $array): array", flipped, Builtin::Opaque},
        {"array_shift(array $array)", shift, Builtin::Opaque | Builtin::ChangesFirst},
        {"array_push(array $array, mixed ...$values): int", push, Builtin::Opaque | Builtin::ChangesFirst},
        {"range($start, $end): array", countedRange},
    };
}

} // namespace idemlab::php
