#include "core/design/interpreter.h"

#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/design/semantics/operators.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

namespace {

constexpr int maxWarningsPerStep = 20;

/// Unwinding costs the interpreter about as much as this many instructions.
constexpr std::size_t workOfThrowing = 200;

/// Below this much, a worker is small however often it holds each value.
constexpr std::int64_t smallAllocation = 64 << 10;

std::string unmatchedText(const Value& subject) {
    if (subject.isString()) {
        return subject.asString().empty() ? "''" : "'...'";
    }
    if (subject.isFloat()) {
        return withPoint(floatText(subject.asFloat()));
    }
    return membersOf(subject) != nullptr ? "of type " + typeName(subject)
                                         : (subject.isNull() ? "NULL" : sourceText(subject, 200));
}

} // namespace

std::optional<Value> Interpreter::start(const Function& function, const std::vector<Value>& arguments) {
    state_.stack = arguments;
    state_.line = function.line;
    enter(function);
    return run();
}

std::optional<Value> Interpreter::resume(Supplied supplied) {
    auto result = resultOf(state_.need, std::move(supplied), world_.design.schema);
    result ? push(*std::move(result)) : raise(std::move(result.error()));
    return run();
}

std::optional<Value> Interpreter::run() {
    while (running_) {
        try {
            try {
                while (running_) {
                    const Instruction& instruction = function().code[frame().next++];
                    state_.line = instruction.line;
                    spend(1);
                    execute(instruction);
                }
            } catch (Thrown& thrown) {
                spend(workOfThrowing);
                allocate(thrown.message.size());
                raise(std::move(thrown));
            }
        } catch (Halt& halt) {
            fail(std::move(halt.message));
        }
    }
    return std::move(result_);
}

void Interpreter::execute(const Instruction& instruction) {
    const auto [op, a, b, c, line, handler] = instruction;
    switch (op) {
    case Op::Push: return push(function().constants[a]);
    case Op::Pop: return drop(1);
    case Op::Duplicate: return push(top());
    case Op::Load: return push(read(a, static_cast<Reading>(b)));
    case Op::LoadMember:
        return push(readMember(*this, read(a, static_cast<Reading>(b)), function().constants[c],
                               static_cast<Reading>(b)));
    case Op::Store: local(a) = pop(); return;
    case Op::Assign:
    case Op::Modify:
    case Op::Increment: return write(instruction);
    case Op::KeepTop: topmost(2)[0] = std::move(top()); return drop(1);
    case Op::Unset: return unset(instruction);
    case Op::Binary: applyOperator(*this, static_cast<Operator>(a), topmost(2)[0], top()); return drop(1);
    case Op::Not: top() = !toBool(top()); return;
    case Op::BitNot: top() = bitwiseNot(*this, top()); return;
    case Op::Cast: top() = cast(*this, top(), static_cast<Value::Type>(a)); return;
    case Op::IsNull: top() = top().isNull(); return;
    case Op::InstanceOf: top() = isInstance(top(), function().constants[a].asString()); return;
    case Op::Index:
        topmost(2)[0] = readMember(*this, topmost(2)[0], top(), static_cast<Reading>(a));
        return drop(1);
    case Op::Property: return property(static_cast<Reading>(a), function().constants[b]);
    case Op::NewArray: return push(Array{});
    case Op::Append:
    case Op::Put: return addMember(op == Op::Put);
    case Op::Spread: return spread(a != 0);
    case Op::Jump: frame().next = a; return;
    case Op::JumpIf: frame().next = toBool(pop()) == (b != 0) ? a : frame().next; return;
    case Op::Next: return next(instruction);
    case Op::EnterFinally: local(b) = static_cast<int>(std::exchange(frame().next, a)); return;
    case Op::LeaveFinally: frame().next = local(a)->asInt(); return;
    case Op::Chain: return chain(read(a, Reading::Quiet));
    case Op::Receiver: return checkReceiver(*std::get<const ApiFunction*>(function().calls[a].callee));
    case Op::Call: return call(function().calls[a]);
    case Op::CheckResult: return checkResult(a != 0);
    case Op::Return: return leave();
    case Op::Throw:
        if (!isInstance(top(), "Throwable")) {
            throwError("Error", top().isObject() ? "Cannot throw objects that do not implement Throwable"
                                                 : "Can only throw objects");
        }
        return raise(pop());
    case Op::NoMatch:
        inspectTime(top());
        throwError("UnhandledMatchError", "Unhandled match case " + unmatchedText(top()));
    }
}

Value Interpreter::pop() {
    Value value = std::move(top());
    state_.stack.pop_back();
    return value;
}

void Interpreter::warn(const std::string& message) {
    spend(10 + message.size() / 64);
    if (++warnings_ <= maxWarningsPerStep) {
        world_.host.warn(state_.line, shortened(message, 200));
    }
}

void Interpreter::pause(Need need) {
    // A driver may print or hash the whole worker, which costs as if nothing in it were shared.
    if (state_.usage.bytes > smallAllocation || state_.locals.size() > maxLocals) {
        const Usage before = state_.usage;
        std::ranges::for_each(state_.stack, [this](const Value& value) { admit(value); });
        std::ranges::for_each(state_.locals, [this](const auto& held) { admit(held.value_or(Value())); });
        state_.usage.bytes = before.bytes;
    }
    state_.need = std::move(need);
    running_ = false;
}

void Interpreter::fail(std::string message) {
    state_.need = Answer{problem(500, "internal-error", "The request could not be completed."),
                         Error{std::move(message), world_.design.file, state_.line}};
    running_ = false;
}

void Interpreter::raise(Thrown thrown) {
    raise(
        makeException(std::move(thrown.className), std::move(thrown.message), thrown.code, {}, state_.line));
}

void Interpreter::raise(Value exception) {
    const auto handlerOf = [](const Frame& each) { return each.function->code[each.next - 1].handler; };
    if (std::ranges::all_of(state_.frames, [&](const Frame& each) { return handlerOf(each) < 0; })) {
        const Object& uncaught = exception.asObject();
        const std::string& message = uncaught.properties.find("message")->asString();
        state_.line = static_cast<int>(uncaught.properties.find("line")->asInt());
        return fail(fmt::format("uncaught {}{}{}", uncaught.className, message.empty() ? "" : ": ",
                                shortened(message, 400)));
    }
    for (; handlerOf(frame()) < 0; state_.frames.pop_back()) {
        state_.locals.resize(frame().firstLocal);
    }
    frame().next = handlerOf(frame());
    state_.stack.resize(frame().stackBase);
    push(std::move(exception));
}

// An exception that escapes from a finally takes the one that it interrupted as its last cause.
void Interpreter::chain(const Value& interrupted) {
    const auto causesOf = [](const Value& exception) {
        std::vector<const Object*> causes;
        for (const Value* link = &exception; link->isObject();
             link = link->asObject().properties.find("previous")) {
            causes.push_back(&link->asObject());
        }
        return causes;
    };
    const auto own = causesOf(top());
    const auto others = causesOf(interrupted);
    if (!others.empty() && std::ranges::find_first_of(own, others) == own.end()) {
        Value* link = &top();
        while (link->isObject()) {
            link = &link->mutableObject().properties.slot("previous");
        }
        *link = interrupted;
        admit(top());
    }
}

} // namespace idemlab::php
