#pragma once

#include "core/design/semantics/context.h"

#include <span>

namespace idemlab::php {

enum class Reading {
    Plain,
    Quiet,  // under ?? or on the way to an isset(): what is absent is null, with no warning
    Tested, // the last step of isset() or empty()
    Listed, // by destructuring, which gives null for anything but an array
};

/// The key that an array uses for this value.
[[nodiscard]] Value arrayKey(Context& context, const Value& key, std::string_view during = {});

/// `$container[$key]`.
[[nodiscard]] Value readMember(Context& context, const Value& container, const Value& key, Reading reading);

/// The place of `$container[$key]`, or of `$container[]` if `key` is null, made if need be.
Value& memberPlace(Context& context, Value& container, const Value* key, bool warnIfAbsent,
                   const char* stringFault = "Cannot use string offset as an array");

/// `$container[$key] = $value`. Gives the value of that expression.
Value writeMember(Context& context, Value& container, const Value* key, Value value, int depth);

/// `unset($container[$path[0]][$path[1]]...)`.
void unsetMember(Context& context, Value& container, std::span<const Value> path);

/// `[...$target, ...$source]`: int keys are numbered anew, and string keys are kept.
void spreadInto(Context& context, Array& target, const Array& source);

} // namespace idemlab::php
