#include "core/design/compiler.h"
#include "core/design/semantics/classes.h"
#include "core/design/semantics/operators.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

namespace {

bool isAccess(const Node& node) {
    return node.is(Kind::Variable) || node.is(Kind::Index) || node.is(Kind::Property) ||
           node.is(Kind::Method) || node.is(Kind::NullSafe);
}

void checkProperty(const Node& node, std::string_view owner) {
    if (owner.empty() || owner == "stdClass") {
        return;
    }
    const std::vector<std::string> known = propertiesOf(owner);
    if (std::ranges::count(known, node.text) == 0) {
        const char* method = isSubclass(owner, "Throwable") ? "getMessage() or getCode()" : "its methods";
        refuse(node.at,
               fmt::format("{} has no property '{}'. {}", owner, node.text,
                           known.empty() ? fmt::format("Call {}", method) : suggestion(node.text, known)));
    }
}

} // namespace

int operatorIn(const Node& node) {
    return static_cast<int>(std::ranges::find(operatorSpellings, node.text) - operatorSpellings.begin());
}

void Compiler::expression(const Node& node) {
    const Position outer = std::exchange(at_, node.at);
    switch (node.kind) {
    case Kind::Literal: push(node.value); break;
    case Kind::Constant: push(symbols_.constant(nameIn(node))); break;
    case Kind::ClassName: push(qualifiedName(symbols_.className(nameIn(node)))); break;
    case Kind::Group: expression(node[0]); break;
    case Kind::Array: arrayLiteral(node); break;
    case Kind::Call: call(node); break;
    case Kind::New: creation(node); break;
    case Kind::Unary: unary(node); break;
    case Kind::Binary: binary(node); break;
    case Kind::Ternary: ternary(node); break;
    case Kind::Assign: assignment(node); break;
    case Kind::Prefix:
    case Kind::Postfix: increment(node); break;
    case Kind::Isset: isset(node); break;
    case Kind::Match: match(node); break;
    case Kind::Template:
        expression(node[0]);
        for (std::size_t i = 1; i < node.children.size(); ++i) {
            if (i + 2 < node.children.size()) {
                checkReadOrder(node[i], node[i + 2]);
            }
            expression(node[i]);
            emit(Op::Binary, static_cast<int>(Operator::Concat));
        }
        break;
    case Kind::InstanceOf:
        expression(node[0]);
        emit(Op::InstanceOf, constant(symbols_.className(nameIn(node))));
        break;
    case Kind::Empty:
        access(node[0], Reading::Tested);
        emit(Op::Not);
        break;
    case Kind::Throw:
        expression(node[0]);
        emit(Op::Throw);
        break;
    case Kind::Absent:
        refuse(outer, "a value is missing here. [] with no key and gaps in a list are only for assigning");
    default: access(node, Reading::Plain);
    }
    at_ = outer;
}

// A chain of [], -> and ?->. A null before ?-> ends the whole chain.
void Compiler::access(const Node& node, Reading reading) {
    const Label end = newLabel();
    accessLink(node, reading, end);
    mark(end);
}

void Compiler::accessLink(const Node& node, Reading reading, Label shortCircuit) {
    if (node.is(Kind::Group)) {
        return accessLink(node[0], reading, shortCircuit);
    }
    if (!isAccess(node)) {
        return expression(node);
    }
    const Node& link = node.is(Kind::NullSafe) ? node[0] : node;
    const Position outer = std::exchange(at_, link.at);
    const auto mode = static_cast<int>(reading);
    const Reading inner =
        reading == Reading::Plain || link.is(Kind::Method) ? Reading::Plain : Reading::Quiet;
    if (link.is(Kind::Variable)) {
        emit(Op::Load, localNamed(link), mode);
    } else if (link.is(Kind::Index) && link[0].is(Kind::Variable) &&
               (link[1].value.isString() || link[1].value.isInt())) {
        emit(Op::LoadMember, localNamed(link[0]), mode, constant(link[1].value));
    } else if (link.is(Kind::Index)) {
        for (const Node* base = &link; base->is(Kind::Index);) {
            base = &withoutBrackets((*base)[0]);
            checkReadOrder(base->is(Kind::Index) ? (*base)[1] : *base, link[1]);
        }
        accessLink(link[0], inner, shortCircuit);
        expression(link[1]);
        emit(Op::Index, mode);
    } else {
        accessLink(link[0], inner, shortCircuit);
        if (node.is(Kind::NullSafe)) {
            emit(Op::Duplicate);
            emit(Op::IsNull);
            jumpIf(true, shortCircuit);
        }
        if (link.is(Kind::Method)) {
            arguments(link, {&Symbols::method(nameIn(link), classes_.of(link[0]))});
        } else {
            checkProperty(link, classes_.of(link[0]));
            emit(Op::Property, mode, constant(link.text));
        }
    }
    at_ = outer;
}

void Compiler::unary(const Node& node) {
    constexpr std::array<std::string_view, 7> types{"", "bool", "int", "float", "string", "array", "object"};
    expression(node[0]);
    if (node.text == "-" || node.text == "+") {
        push(node.text == "-" ? -1 : 1);
        emit(Op::Binary, static_cast<int>(Operator::Multiply));
    } else if (node.text == "!" || node.text == "~") {
        emit(node.text == "!" ? Op::Not : Op::BitNot);
    } else {
        emit(Op::Cast, static_cast<int>(std::ranges::find(types, node.text) - types.begin()));
    }
}

// Goes to `end` with the value on the stack, or on without it if it is null.
void Compiler::keepIfSet(Label end) {
    emit(Op::Duplicate);
    emit(Op::IsNull);
    jumpIf(false, end);
    emit(Op::Pop);
}

void Compiler::binary(const Node& node) {
    const Label end = newLabel();
    if (node.text == "??") {
        access(node[0], Reading::Quiet);
        keepIfSet(end);
        expression(node[1]);
        mark(end);
    } else if (node.text == "&&" || node.text == "||") {
        expression(node[0]);
        emit(Op::Duplicate);
        jumpIf(node.text == "||", end);
        emit(Op::Pop);
        expression(node[1]);
        mark(end);
        emit(Op::Cast, static_cast<int>(Value::Type::Bool));
    } else {
        checkReadOrder(node[0], node[1]);
        expression(node[0]);
        expression(node[1]);
        emit(Op::Binary, operatorIn(node));
    }
}

void Compiler::ternary(const Node& node) {
    const Label end = newLabel();
    expression(node[0]);
    if (node[1].is(Kind::Absent)) {
        emit(Op::Duplicate);
        jumpIf(true, end);
        emit(Op::Pop);
    } else {
        const Label otherwise = newLabel();
        jumpIf(false, otherwise);
        expression(node[1]);
        emit(Op::Jump, end);
        mark(otherwise);
    }
    expression(node[2]);
    mark(end);
}

void Compiler::isset(const Node& node) {
    const Label end = newLabel();
    for (const Node& operand : node.children) {
        const Node& bare = withoutBrackets(operand);
        if (!isAccess(bare) || (bare.is(Kind::NullSafe) ? bare[0] : bare).is(Kind::Method)) {
            refuse(operand.at,
                   "isset() takes a variable, a member or a property. For other values write !== null");
        }
        access(operand, Reading::Tested);
        emit(Op::IsNull);
        if (&operand != &node.children.back()) {
            emit(Op::Duplicate);
            jumpIf(true, end);
            emit(Op::Pop);
        }
    }
    mark(end);
    emit(Op::Not);
}

void Compiler::match(const Node& node) {
    Scratch scratch(*this);
    const int subject = scratch.take();
    const Label none = newLabel();
    const Label end = newLabel();
    const std::vector<Label> arms = dispatch(node, subject, none);
    mark(none);
    load(subject);
    emit(Op::NoMatch);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        mark(arms[i]);
        expression(node[i + 1][1]);
        emit(Op::Jump, end);
    }
    mark(end);
}

void Compiler::arrayLiteral(const Node& node) {
    if (node.text == "list") {
        refuse(node.at, "list() only stands to the left of =. For an array, write [...]");
    }
    emit(Op::NewArray);
    for (const Node& item : node.children) {
        if (item.is(Kind::Spread)) {
            expression(item[0]);
            emit(Op::Spread, 0);
            continue;
        }
        const bool keyed = !item[0].is(Kind::Absent);
        if (keyed) {
            checkReadOrder(item[0], item[1]);
            expression(item[0]);
        }
        expression(item[1]);
        emit(keyed ? Op::Put : Op::Append);
    }
}

} // namespace idemlab::php
