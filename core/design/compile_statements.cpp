#include "core/design/compiler.h"
#include "core/design/semantics/operators.h"

#include <fmt/format.h>

#include <ranges>

namespace idemlab::php {

void Compiler::statement(const Node& node) {
    at_ = node.at;
    switch (node.kind) {
    case Kind::Block:
        for (const Node& child : node.children) {
            statement(child);
        }
        return;
    case Kind::If: return ifStatement(node);
    case Kind::For: return forLoop(node);
    case Kind::DoWhile: return doLoop(node);
    case Kind::Foreach: return foreachLoop(node);
    case Kind::Switch: return switchStatement(node);
    case Kind::Break: return breakStatement(node);
    case Kind::Return: return returnStatement(node);
    case Kind::Try: return tryStatement(node);
    case Kind::Unset:
        for (const Node& target : node.children) {
            const Place where = place(target, false);
            pushKeys(where, {});
            emit(Op::Unset, where.local, where.path);
        }
        return;
    default: expression(node); emit(Op::Pop);
    }
}

void Compiler::ifStatement(const Node& node) {
    const Label end = newLabel();
    std::size_t i = 0;
    for (; i + 1 < node.children.size(); i += 2) {
        const Label otherwise = newLabel();
        expression(node[i]);
        jumpIf(false, otherwise);
        statement(node[i + 1]);
        emit(Op::Jump, end);
        mark(otherwise);
    }
    if (i < node.children.size()) {
        statement(node[i]);
    }
    mark(end);
}

void Compiler::loopBody(const Node& body, Label exit, Label again) {
    const Position loop = at_;
    enclosures_.push_back({Enclosure::Loop, exit, again});
    statement(body);
    enclosures_.pop_back();
    at_ = loop;
}

void Compiler::forLoop(const Node& node) {
    const Label test = newLabel();
    const Label again = newLabel();
    const Label exit = newLabel();
    statement(node[0]);
    mark(test);
    for (const Node& condition : node[1].children) {
        expression(condition);
        &condition == &node[1].children.back() ? jumpIf(false, exit) : emit(Op::Pop);
    }
    loopBody(node[3], exit, again);
    mark(again);
    statement(node[2]);
    emit(Op::Jump, test);
    mark(exit);
}

void Compiler::doLoop(const Node& node) {
    const Label start = newLabel();
    const Label again = newLabel();
    const Label exit = newLabel();
    mark(start);
    loopBody(node[0], exit, again);
    mark(again);
    expression(node[1]);
    jumpIf(true, start);
    mark(exit);
}

void Compiler::foreachLoop(const Node& node) {
    Scratch scratch(*this);
    const int subject = scratch.take();
    const int position = scratch.take();
    const Label again = newLabel();
    const Label exit = newLabel();
    if (node[1].is(Kind::Array)) {
        refuse(node[1].at, "a key cannot be destructured. Use a variable");
    }
    expression(node[0]);
    emit(Op::Store, subject);
    push(0);
    emit(Op::Store, position);
    mark(again);
    emit(Op::Next, exit, subject, position);
    storeTop(node[2]);
    node[1].is(Kind::Absent) ? emit(Op::Pop) : storeTop(node[1]);
    loopBody(node[3], exit, again);
    emit(Op::Jump, again);
    mark(exit);
}

// Jumps to the label of the arm that fits the subject of a switch or a match.
std::vector<Compiler::Label> Compiler::dispatch(const Node& node, int subject, Label otherwise) {
    expression(node[0]);
    emit(Op::Store, subject);
    std::vector<Label> arms;
    std::optional<Label> fallback;
    for (const Node& arm : std::span(node.children).subspan(1)) {
        arms.push_back(newLabel());
        if (arm[0].children.empty() && std::exchange(fallback, arms.back())) {
            refuse(arm.at, "there is already a default. Remove one");
        }
        for (const Node& condition : arm[0].children) {
            checkReadOrder(node[0], condition);
            load(subject);
            expression(condition);
            emit(Op::Binary, static_cast<int>(node.is(Kind::Match) ? Operator::Identical : Operator::Equal));
            jumpIf(true, arms.back());
        }
    }
    emit(Op::Jump, fallback.value_or(otherwise));
    return arms;
}

void Compiler::switchStatement(const Node& node) {
    Scratch scratch(*this);
    const Label exit = newLabel();
    const std::vector<Label> arms = dispatch(node, scratch.take(), exit);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        mark(arms[i]);
        loopBody(node[i + 1][1], exit, exit);
    }
    mark(exit);
}

void Compiler::breakStatement(const Node& node) {
    std::int64_t levels = node.value.asInt();
    for (auto around = enclosures_.rbegin(); around != enclosures_.rend() && levels > 0; ++around) {
        if (around->type == Enclosure::InFinally) {
            refuse(node.at,
                   fmt::format("PHP does not let {} leave a finally. Set a flag, and test it afterwards",
                               node.text));
        }
        if (around->type == Enclosure::Guarded) {
            emit(Op::EnterFinally, around->exit, around->again);
        } else if (--levels == 0) {
            emit(Op::Jump, node.text == "break" ? around->exit : around->again);
            return;
        }
    }
    refuse(node.at, fmt::format("there is no loop or switch for this {} to leave. Use return", node.text));
}

void Compiler::returnStatement(const Node& node) {
    const DeclaredType& result = function_.signature.result;
    const bool bare = node[0].is(Kind::Absent);
    if (result.written &&
        (result.bits == DeclaredType::Never || bare != (result.bits == DeclaredType::Void))) {
        refuse(node.at, fmt::format("this return does not fit the declared type {}. {}", result.text(),
                                    bare ? "Give it a value, or change the type" : "Change one of the two"));
    }
    bare ? push({}) : expression(node[0]);
    at_ = node.at;
    if (result.written && !bare) {
        emit(Op::CheckResult, 1);
    }
    for (const auto& around : std::views::reverse(enclosures_)) {
        if (around.type == Enclosure::Guarded) {
            emit(Op::Store, around.result);
            emit(Op::EnterFinally, around.exit, around.again);
            load(around.result);
        }
    }
    emit(Op::Return);
}

void Compiler::tryStatement(const Node& node) {
    if (node[1].is(Kind::Absent)) {
        return tryAndCatches(node);
    }
    const int resumeAt = newLocal("");
    const int result = newLocal("");
    const int pending = newLocal("");
    const Label outer = handler_;
    const Label onException = newLabel();
    const Label finally = newLabel();
    const Label onSecondException = newLabel();
    const Label end = newLabel();
    for (const int unused : {result, pending}) {
        push({});
        emit(Op::Store, unused);
    }

    handler_ = onException;
    enclosures_.push_back({Enclosure::Guarded, finally, resumeAt, result});
    tryAndCatches(node);
    handler_ = outer;
    emit(Op::EnterFinally, finally, resumeAt);
    emit(Op::Jump, end);

    mark(onException);
    emit(Op::Store, pending);
    emit(Op::EnterFinally, finally, resumeAt);
    load(pending);
    emit(Op::Throw);

    mark(finally);
    handler_ = onSecondException;
    enclosures_.back().type = Enclosure::InFinally;
    statement(node[1]);
    enclosures_.pop_back();
    handler_ = outer;
    emit(Op::LeaveFinally, resumeAt);

    mark(onSecondException);
    emit(Op::Chain, pending);
    emit(Op::Throw);
    mark(end);
}

void Compiler::tryAndCatches(const Node& node) {
    const Label catches = newLabel();
    const Label end = newLabel();
    const Label outer = std::exchange(handler_, catches);
    statement(node[0]);
    handler_ = outer;
    emit(Op::Jump, end);
    mark(catches);
    for (const Node& clause : std::span(node.children).subspan(2)) {
        const Label caught = newLabel();
        const Label passed = newLabel();
        at_ = clause.at;
        for (const Node& name : std::span(clause.children).subspan(2)) {
            emit(Op::Duplicate);
            emit(Op::InstanceOf, constant(symbols_.className(nameIn(name))));
            jumpIf(true, caught);
        }
        emit(Op::Jump, passed);
        mark(caught);
        clause[0].is(Kind::Absent) ? emit(Op::Pop) : storeTop(clause[0]);
        statement(clause[1]);
        emit(Op::Jump, end);
        mark(passed);
    }
    emit(Op::Throw);
    mark(end);
}

} // namespace idemlab::php
