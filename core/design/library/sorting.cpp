#include "core/design/library/families.h"
#include "core/design/semantics/compare.h"
#include "core/design/semantics/convert.h"

#include <algorithm>
#include <cmath>

namespace idemlab::php {

namespace {

enum SortFlag { SortRegular, SortNumeric, SortString };

struct Sorted {
    Value by;
    const Array::Entry* entry;
};

/// Whether the values are all of one kind within which PHP's loose comparison is a true order.
bool plainlyOrdered(const std::vector<Sorted>& items) {
    const auto all = [&](auto test) { return std::ranges::all_of(items, test, &Sorted::by); };
    return all([](const Value& by) { return by.isInt(); }) ||
           all([](const Value& by) { return by.isFloat() && !std::isnan(by.asFloat()); }) ||
           all([](const Value& by) { return by.isString() && !numericPrefix(by.asString()).whole; });
}

/// Where comparisons contradict each other, the result would depend on the sorting algorithm.
template <typename Order>
void checkOrdered(const std::vector<Sorted>& items, const Order& order) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        int expected = 0;
        for (std::size_t j = i + 1; j < items.size(); ++j) {
            expected = std::min(expected, order(items[j - 1], items[j]));
            if (order(items[i], items[j]) != expected || order(items[j], items[i]) != -expected) {
                haltUnsupported("sorting on values that have no one order in PHP. Pass SORT_STRING");
            }
        }
    }
}

template <Value Array::Entry::* part, int direction, bool keepsKeys>
Value sortBy(Context& context, Arguments a) {
    const std::int64_t flag = a[1].asInt();
    if (flag < SortRegular || flag > SortString) {
        haltUnsupported("this sorting flag. Pass SORT_REGULAR, SORT_NUMERIC or SORT_STRING");
    }
    const Array& array = a[0].asArray();
    context.allocateMembers(array.size());
    std::vector<Sorted> items;
    for (const Array::Entry& entry : array) {
        const auto type = flag == SortNumeric ? Value::Type::Float : Value::Type::String;
        items.push_back(
            {flag == SortRegular || array.size() == 1 ? entry.*part : cast(context, entry.*part, type),
             &entry});
    }
    const auto order = [&](const Sorted& left, const Sorted& right) {
        context.spend(1 + (left.by.isString() ? left.by.asString().size() / 64 : 0));
        return flag == SortString ? direction * left.by.asString().compare(right.by.asString())
                                  : direction * compare(context, left.by, right.by);
    };
    std::ranges::stable_sort(items,
                             [&](const Sorted& left, const Sorted& right) { return order(left, right) < 0; });
    if (flag != SortString && !plainlyOrdered(items)) {
        checkOrdered(items, order);
    }
    // Starting from the array itself keeps the key that its next [] will take.
    Array result = keepsKeys ? array.emptied() : Array{};
    for (const Sorted& item : items) {
        result.set(keepsKeys ? item.entry->key : Value(std::int64_t{std::ssize(result)}), item.entry->value);
    }
    a[0] = std::move(result);
    return true;
}

} // namespace

std::vector<Builtin> sortBuiltins() {
    constexpr auto key = &Array::Entry::key;
    constexpr auto value = &Array::Entry::value;
    return {
        {"sort(array $array, int $flags = 0): bool", sortBy<value, 1, false>, Builtin::ChangesFirst},
        {"rsort(array $array, int $flags = 0): bool", sortBy<value, -1, false>, Builtin::ChangesFirst},
        {"asort(array $array, int $flags = 0): bool", sortBy<value, 1, true>, Builtin::ChangesFirst},
        {"arsort(array $array, int $flags = 0): bool", sortBy<value, -1, true>, Builtin::ChangesFirst},
        {"ksort(array $array, int $flags = 0): bool", sortBy<key, 1, true>, Builtin::ChangesFirst},
        {"krsort(array $array, int $flags = 0): bool", sortBy<key, -1, true>, Builtin::ChangesFirst},
    };
}

} // namespace idemlab::php
