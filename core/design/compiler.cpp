#include "core/design/compiler.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

Compiler::Compiler(const Symbols& symbols, Function& function, const Node& body, std::size_t& room)
    : room_(room), symbols_(symbols), function_(function), body_(body),
      classes_(symbols, function.signature, body), at_(body.at) {}

void Compiler::compile(Position end) {
    for (const Parameter& parameter : function_.signature.parameters) {
        localNamed({Kind::Variable, at_, parameter.name});
    }
    statement(body_);
    at_ = end;
    push({});
    if (const DeclaredType& result = function_.signature.result;
        result.written && result.bits != DeclaredType::Void) {
        emit(Op::CheckResult, 0);
    }
    emit(Op::Return);

    for (Instruction& instruction : function_.code) {
        const Op op = instruction.op;
        if (op == Op::Jump || op == Op::JumpIf || op == Op::Next || op == Op::EnterFinally) {
            instruction.a = labels_[instruction.a];
        }
        instruction.handler = instruction.handler < 0 ? -1 : labels_[instruction.handler];
    }
    findLiveLocals(function_);
}

void Compiler::emit(Op op, int a, int b, int c) {
    if (room_-- == 0) {
        refuse(at_,
               fmt::format("the design compiles to more than {} instructions. Shorten it", maxInstructions));
    }
    function_.code.push_back({op, a, b, c, at_.line, handler_});
}

int Compiler::constant(Value value) {
    function_.constants.push_back(std::move(value));
    return static_cast<int>(function_.constants.size() - 1);
}

Compiler::Label Compiler::newLabel() {
    labels_.push_back(-1);
    return static_cast<Label>(labels_.size() - 1);
}

void Compiler::mark(Label label) {
    labels_[label] = static_cast<int>(function_.code.size());
}

int Compiler::newLocal(std::string name) {
    if (function_.locals.size() == maxLocals) {
        refuse(at_, fmt::format("this function needs more than {} variables. Split it up", maxLocals));
    }
    function_.locals.push_back(std::move(name));
    return static_cast<int>(function_.locals.size() - 1);
}

int Compiler::localNamed(const Node& variable) {
    constexpr std::array<std::string_view, 10> global{"this",    "GLOBALS", "_GET", "_POST",    "_SERVER",
                                                      "_COOKIE", "_FILES",  "_ENV", "_REQUEST", "_SESSION"};
    if (std::ranges::count(global, variable.text) > 0) {
        refuse(variable.at, "a design has no $" + variable.text + ". Use the parameters of handle()");
    }
    const auto found = std::ranges::find(function_.locals, variable.text);
    return found == function_.locals.end() ? newLocal(variable.text)
                                           : static_cast<int>(found - function_.locals.begin());
}

int Compiler::Scratch::take() {
    if (compiler_.scratchTaken_ == compiler_.scratch_.size()) {
        compiler_.scratch_.push_back(compiler_.newLocal(""));
    }
    return compiler_.scratch_[compiler_.scratchTaken_++];
}

} // namespace idemlab::php
