#include "core/design/semantics/members.h"

#include "core/design/semantics/convert.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

namespace {

void warnOfAbsentKey(Context& context, const Value& key) {
    const Value normal = Array{{key, Value()}}.entry(0).key;
    context.warn("Undefined array key " + (normal.isInt()
                                               ? std::to_string(normal.asInt())
                                               : fmt::format("\"{}\"", normal.asString().c_str())));
}

[[noreturn]] void throwObjectAsArray(const Value& object) {
    throwError("Error", "Cannot use object of type " + typeName(object) + " as array");
}

/// Nothing if the key cannot be an offset, and that is not an error here.
std::optional<std::int64_t> stringOffset(Context& context, const Value& key, Reading reading) {
    if (key.isInt()) {
        return toInt(context, key);
    }
    if (key.isString()) {
        context.inspect(key.asString());
        const NumericPrefix prefix = numericPrefix(key.asString());
        if (prefix.number.isInt() && (prefix.whole || reading != Reading::Tested)) {
            if (!prefix.whole) {
                context.warn("Illegal string offset \"" + key.asString() + '"');
            }
            return prefix.number.asInt();
        }
    } else if (membersOf(key) == nullptr) {
        if (reading == Reading::Plain) {
            context.warn("String offset cast occurred");
        }
        return reading == Reading::Tested && key.isFloat() ? impliedInt(context, key.asFloat())
                                                           : toInt(context, key);
    }
    if (reading == Reading::Tested || (reading == Reading::Quiet && key.isString())) {
        return std::nullopt;
    }
    throwError("TypeError", "Cannot access offset of type " + typeName(key) + " on string");
}

Value readCharacter(Context& context, const std::string& text, const Value& key, Reading reading) {
    context.inspect(std::string_view(text).substr(0, 64));
    const auto offset = stringOffset(context, key, reading);
    const auto size = static_cast<std::int64_t>(text.size());
    if (offset && *offset >= -size && *offset < size) {
        return text.substr(*offset < 0 ? *offset + size : *offset, 1);
    }
    if (reading != Reading::Plain) {
        return {};
    }
    context.warn(fmt::format("Uninitialized string offset {}", *offset));
    return "";
}

Value writeCharacter(Context& context, Value& container, const Value& key, const Value& value) {
    std::string text = container.asString();
    context.inspect(text);
    const std::int64_t offset = *stringOffset(context, key, Reading::Plain);
    const auto size = static_cast<std::int64_t>(text.size());
    if (offset < -size) {
        context.warn(fmt::format("Illegal string offset {}", offset));
        return {};
    }
    const std::string written = toString(context, value).asString();
    context.inspect(written);
    if (written.empty()) {
        throwError("Error", "Cannot assign an empty string to a string offset");
    }
    if (written.size() > 1) {
        context.warn("Only the first byte will be assigned to the string offset");
    }
    const std::size_t place = offset < 0 ? offset + size : offset;
    context.allocate(place);
    text.resize(std::max(text.size(), place + 1), ' ');
    text[place] = written[0];
    container = context.made(std::move(text));
    return written.substr(0, 1);
}

Value& appendedPlace(Array& array) {
    if (!array.append({})) {
        throwError("Error", "Cannot add element to the array as the next element is already occupied");
    }
    const Value key = array.entry(array.size() - 1).key;
    const auto isNegative = [](const Array::Entry& each) { return each.key.isInt() && each.key.asInt() < 0; };
    if (key == Value(0) && std::ranges::any_of(array, isNegative)) {
        throw Halt{"the key that [] picks after negative keys depends on PHP's version. Give the key"};
    }
    return array.slot(key);
}

} // namespace

Value arrayKey(Context& context, const Value& key, std::string_view during) {
    switch (key.type()) {
    case Value::Type::String: context.scan(key.asString().size()); return key;
    case Value::Type::Null: return "";
    case Value::Type::Float: return impliedInt(context, key.asFloat());
    case Value::Type::Bool:
    case Value::Type::Int: return toInt(context, key);
    default: throwError("TypeError", "Illegal offset type" + std::string(during));
    }
}

Value readMember(Context& context, const Value& container, const Value& key, Reading reading) {
    if (container.isArray()) {
        const Value normal = arrayKey(context, key, reading == Reading::Tested ? " in isset or empty" : "");
        if (const Value* member = container.asArray().find(normal)) {
            return *member;
        }
        if (reading == Reading::Plain || reading == Reading::Listed) {
            warnOfAbsentKey(context, normal);
        }
    } else if (container.isObject()) {
        throwObjectAsArray(container);
    } else if (container.isString() && reading != Reading::Listed) {
        return readCharacter(context, container.asString(), key, reading);
    } else if (reading == Reading::Plain) {
        context.warn("Trying to access array offset on value of type " + typeName(container));
    }
    return {};
}

Value& memberPlace(Context& context, Value& container, const Value* key, bool warnIfAbsent,
                   const char* stringFault) {
    if (container.isBool() && !container.asBool()) {
        context.warn("Automatic conversion of false to array is deprecated");
        container = {};
    }
    if (container.isNull()) {
        container = Array{};
    } else if (container.isObject()) {
        throwObjectAsArray(container);
    } else if (container.isString()) {
        if (key == nullptr) {
            throwError("Error", "[] operator not supported for strings");
        }
        stringOffset(context, *key, Reading::Plain);
        throwError("Error", stringFault);
    } else if (!container.isArray()) {
        throwError("Error", "Cannot use a scalar value as an array");
    }
    Array& array = context.writable(container);
    if (key == nullptr) {
        context.allocateMembers(1);
        return appendedPlace(array);
    }
    const Value normal = arrayKey(context, *key);
    const std::size_t before = array.size();
    Value& place = array.slot(normal);
    if (array.size() > before) {
        context.allocateMembers(1);
        context.admit(normal);
        if (warnIfAbsent) {
            warnOfAbsentKey(context, normal);
        }
    }
    return place;
}

Value writeMember(Context& context, Value& container, const Value* key, Value value, int depth) {
    if (container.isString() && key != nullptr) {
        return writeCharacter(context, container, *key, value);
    }
    context.admit(value, depth);
    return memberPlace(context, container, key, false) = std::move(value);
}

void unsetMember(Context& context, Value& container, std::span<const Value> path) {
    if (container.isArray()) {
        const Value key = arrayKey(context, path[0], path.size() == 1 ? " in unset" : "");
        if (container.asArray().find(key) == nullptr) {
            return;
        }
        Array& array = context.writable(container);
        if (path.size() > 1) {
            unsetMember(context, array.slot(key), path.subspan(1));
        } else {
            context.spend(array.size());
            array.erase(key);
        }
    } else if (container.isObject()) {
        throwObjectAsArray(container);
    } else if (container.isString()) {
        if (path.size() > 1) {
            memberPlace(context, container, path.data(), false);
        }
        throwError("Error", "Cannot unset string offsets");
    } else if (container == Value(false)) {
        context.warn("Automatic conversion of false to array is deprecated");
    } else if (!container.isNull()) {
        throwError("Error", "Cannot unset offset in a non-array variable");
    }
}

void spreadInto(Context& context, Array& target, const Array& source) {
    context.allocateMembers(source.size());
    for (const auto& [key, member] : source) {
        context.admit(key);
        context.admit(member);
        (key.isString() ? target.slot(key) : appendedPlace(target)) = member;
    }
}

} // namespace idemlab::php
