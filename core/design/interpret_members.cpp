#include "core/design/interpreter.h"
#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/design/semantics/operators.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

const Value& Interpreter::read(int index, Reading reading) {
    static const Value undefined;
    const std::optional<Value>& held = local(index);
    if (!held && reading == Reading::Plain) {
        warn("Undefined variable $" + function().locals[index]);
    }
    return held ? *held : undefined;
}

void Interpreter::write(const Instruction& instruction) {
    const MemberPath& path = function().paths[instruction.b];
    const bool assigns = instruction.op == Op::Assign;
    Value operand = instruction.op == Op::Increment ? Value() : pop();
    const std::span<Value> keys = topmost(std::ranges::count(path, true));
    if (!local(instruction.a)) {
        local(instruction.a) = read(instruction.a, assigns ? Reading::Quiet : Reading::Plain);
    }
    Value* place = &*local(instruction.a);
    const auto depth = static_cast<int>(path.size());
    if (depth > 0) {
        // Each level may be new, and nests what was already measured no deeper than it is.
        admit({}, depth + 1);
    }
    const Value* nextKey = keys.data();
    for (int level = 0; level < depth; ++level) {
        const Value* key = path[level] ? nextKey++ : nullptr;
        if (level + 1 < depth) {
            place = &memberPlace(*this, *place, key, !assigns);
        } else if (assigns) {
            operand = writeMember(*this, *place, key, std::move(operand), depth + 1);
        } else {
            place = &memberPlace(*this, *place, key, true,
                                 instruction.op == Op::Modify
                                     ? "Cannot use assign-op operators with string offsets"
                                     : "Cannot increment/decrement string offsets");
        }
    }
    drop(keys.size());
    if (instruction.op == Op::Increment) {
        push(*place);
        increment(*this, *place, instruction.c);
    } else if (instruction.op == Op::Modify) {
        if (depth > 0) {
            admit(operand, depth + 1);
        }
        applyOperator(*this, static_cast<Operator>(instruction.c), *place, operand);
    }
    push(assigns ? std::move(operand) : *place);
}

void Interpreter::unset(const Instruction& instruction) {
    const std::size_t depth = function().paths[instruction.b].size();
    if (depth == 0) {
        local(instruction.a).reset();
    } else if (!read(instruction.a, Reading::Plain).isNull()) {
        unsetMember(*this, *local(instruction.a), topmost(depth));
    }
    drop(depth);
}

void Interpreter::property(Reading reading, const Value& name) {
    const Value object = pop();
    const bool hidden =
        object.isObject() && !object.asObject().properties.empty() && isInstance(object, "Throwable");
    if (hidden && reading == Reading::Plain && name != Value("previous") &&
        object.asObject().properties.find(name) != nullptr) {
        throwError("Error", fmt::format("Cannot access protected property {}::${}", typeName(object),
                                        name.asString()));
    }
    std::optional<Value> found =
        object.isObject() && !hidden ? readProperty(object, name, world_.request) : std::nullopt;
    if (found && found->isString() && object.asObject().properties.empty()) {
        // Each read of the request makes new text, which may spell a token.
        allocate(found->asString().size());
        inspect(found->asString());
    } else if (!found && reading == Reading::Plain) {
        warn(object.isObject()
                 ? fmt::format("Undefined property: {}::${}", typeName(object), name.asString())
                 : fmt::format("Attempt to read property \"{}\" on {}", name.asString(), typeName(object)));
    }
    push(std::move(found).value_or(Value()));
}

void Interpreter::addMember(bool keyed) {
    Value value = pop();
    const Value key = keyed ? pop() : Value();
    writeMember(*this, top(), keyed ? &key : nullptr, std::move(value), 2);
}

void Interpreter::spread(bool amongArguments) {
    const Value source = pop();
    if (!source.isArray()) {
        throwError(amongArguments || source.isObject() ? "TypeError" : "Error",
                   "Only arrays and Traversables can be unpacked");
    }
    const std::size_t expected = top().asArray().size() + source.asArray().size();
    spreadInto(*this, writable(top()), source.asArray());
    if (amongArguments && top().asArray().size() < expected) {
        throwError("Error", "A named parameter overwrites a previous argument");
    }
}

void Interpreter::next(const Instruction& instruction) {
    const Value& subject = *local(instruction.b);
    Value& position = *local(instruction.c);
    const Array* members = subject.isObject() ? &openProperties(subject) : membersOf(subject);
    if (members == nullptr) {
        warn("foreach() argument must be of type array|object, " + typeName(subject) + " given");
    }
    if (members == nullptr || position.asInt() == std::ssize(*members)) {
        frame().next = instruction.a;
        return;
    }
    const auto& [key, member] = members->entry(position.asInt());
    position = position.asInt() + 1;
    push(subject.isObject() ? toString(*this, key) : key);
    push(member);
}

} // namespace idemlab::php
