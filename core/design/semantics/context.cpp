#include "core/design/semantics/context.h"

#include "core/values/token.h"

#include <fmt/format.h>

namespace idemlab::php {

const Array* membersOf(const Value& value) {
    return value.isArray() ? &value.asArray() : (value.isObject() ? &value.asObject().properties : nullptr);
}

Context::Context(Usage& usage)
    : usage_(usage), workLimit_(std::min(usage.work + maxWorkPerStep, maxWorkPerRequest)) {}

void Context::haltOnWork() const {
    throw Halt{
        fmt::format("the design ran more than {} million instructions in one {}. Look for an endless loop",
                    (workLimit_ < maxWorkPerRequest ? maxWorkPerStep : maxWorkPerRequest) / 1'000'000,
                    workLimit_ < maxWorkPerRequest ? "step" : "request")};
}

void Context::allocate(std::size_t count, std::size_t bytesEach) {
    if (bytesEach > 0 && count > static_cast<std::size_t>(maxAllocatedBytes - usage_.bytes) / bytesEach) {
        throw Halt{fmt::format("the design used more than {} MiB of memory. Look for a string or an array "
                               "that keeps growing",
                               maxAllocatedBytes >> 20)};
    }
    usage_.bytes += static_cast<std::int64_t>(count * bytesEach);
    scan(count * bytesEach);
}

void Context::admit(const Value& value, int depth) {
    if (depth > maxValueDepth) {
        throw Halt{fmt::format("a value is nested more than {} levels deep", maxValueDepth)};
    }
    if (value.isString()) {
        allocate(value.asString().size());
    } else if (const Array* members = membersOf(value)) {
        allocateMembers(members->size());
        for (const auto& [key, member] : *members) {
            admit(key, depth);
            admit(member, depth + 1);
        }
    }
}

void Context::inspect(std::string_view text) {
    scan(text.size());
    if (tokenNumber(text)) {
        tokenInspected();
    }
}

void Context::inspectAll(const Value& value) {
    inspectTime(value);
    if (value.isString()) {
        inspect(value.asString());
    } else if (const Array* members = membersOf(value)) {
        spend(members->size());
        for (const auto& [key, member] : *members) {
            inspectAll(key);
            inspectAll(member);
        }
    }
}

Value Context::made(std::string text) {
    allocate(text.size());
    inspect(text);
    return text;
}

Array& Context::writable(Value& value) {
    const Array* before = &value.asArray();
    Array& array = value.mutableArray();
    allocateMembers(&array == before ? 0 : array.size());
    return array;
}

} // namespace idemlab::php
