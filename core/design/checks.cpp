#include "core/design/checks.h"

#include <algorithm>

namespace idemlab::php {

namespace {

/// Calls `each` with every variable that assigning to `target` changes.
template <typename Each>
void forAssigned(const Node& target, const Each& each) {
    if (target.is(Kind::Variable)) {
        each(target.text);
    } else if (target.is(Kind::Index)) {
        forAssigned(target[0], each);
    } else if (target.is(Kind::Array) || target.is(Kind::Item)) {
        std::ranges::for_each(target.children, [&](const Node& child) { forAssigned(child, each); });
    }
}

bool changesFirstArgument(const Node& call) {
    const std::string name = lowerCase(call.text.substr(call.text.starts_with('\\') ? 1 : 0));
    return std::ranges::any_of(allBuiltins(), [&](const Builtin& builtin) {
        return (builtin.traits & Builtin::ChangesFirst) != 0 && builtin.signature.name == name;
    });
}

bool changesVariable(const Node& node, const std::string& variable) {
    bool changes = false;
    if (node.is(Kind::Assign) || node.is(Kind::Prefix) || node.is(Kind::Postfix) ||
        (node.is(Kind::Call) && !node.children.empty() && changesFirstArgument(node))) {
        forAssigned(node[0], [&](const std::string& name) { changes |= name == variable; });
    }
    return changes || std::ranges::any_of(
                          node.children, [&](const Node& child) { return changesVariable(child, variable); });
}

std::string_view soleClass(const DeclaredType& type) {
    return type.classes.size() == 1 && (type.bits & DeclaredType::AnyObject) == 0 ? type.classes[0] : "";
}

} // namespace

const Node& withoutBrackets(const Node& node) {
    return node.is(Kind::Group) ? withoutBrackets(node[0]) : node;
}

KnownClasses::KnownClasses(const Symbols& symbols, const Signature& signature, const Node& body)
    : symbols_(symbols) {
    for (const Parameter& parameter : signature.parameters) {
        variables_[parameter.name] = soleClass(parameter.type);
    }
    visit(body);
}

std::string_view KnownClasses::of(const Node& expression) const {
    switch (expression.kind) {
    case Kind::Variable: return variables_.contains(expression.text) ? variables_.at(expression.text) : "";
    case Kind::Group:
    case Kind::NullSafe: return of(expression[0]);
    case Kind::New: return symbols_.className(nameIn(expression));
    case Kind::Call: return soleClass(CallSite{symbols_.function(nameIn(expression))}.signature().result);
    case Kind::Method:
        return soleClass(Symbols::method(nameIn(expression), of(expression[0])).signature.result);
    default: return "";
    }
}

void KnownClasses::assign(const Node& target, std::string_view className) {
    forAssigned(target, [&](const std::string& name) {
        auto& known = variables_.emplace(name, className).first->second;
        known = target.is(Kind::Variable) && known == className ? className : "";
    });
}

void KnownClasses::visit(const Node& node) {
    if (node.is(Kind::Assign) && !(node[1].is(Kind::Literal) && node[1].value.isNull())) {
        // Another variable's class is not settled until the whole function has been seen.
        assign(node[0], withoutBrackets(node[1]).is(Kind::Variable) ? "" : of(node[1]));
    } else if (node.is(Kind::Foreach)) {
        assign(node[1], "");
        assign(node[2], "");
    } else if (node.is(Kind::Catch)) {
        assign(node[0], "Throwable");
    }
    std::ranges::for_each(node.children, [this](const Node& child) { visit(child); });
}

void checkReadOrder(const Node& operand, const Node& later) {
    const Node& read = withoutBrackets(operand);
    if (read.is(Kind::Variable) && changesVariable(later, read.text)) {
        refuse(read.at, "this expression both reads and changes $" + read.text +
                            ", in an order that PHP does not promise. Change it in a statement of its own");
    }
}

void checkConstantExpression(const Node& expression) {
    constexpr std::array allowed{Kind::Absent, Kind::Literal, Kind::Constant, Kind::ClassName,
                                 Kind::Array,  Kind::Item,    Kind::Spread,   Kind::Index,
                                 Kind::Group,  Kind::Unary,   Kind::Binary,   Kind::Ternary};
    if (std::ranges::count(allowed, expression.kind) == 0 ||
        (expression.is(Kind::Unary) && expression.text.size() > 1)) {
        refuse(expression.at, "a constant or a default value holds only literals, constants and operators. "
                              "Work this out in a function");
    }
    std::ranges::for_each(expression.children, checkConstantExpression);
}

} // namespace idemlab::php
