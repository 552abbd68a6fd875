#pragma once

#include "core/design/symbols.h"

namespace idemlab::php {

[[nodiscard]] inline WrittenName nameIn(const Node& node) {
    return {node.at, node.text};
}

[[nodiscard]] const Node& withoutBrackets(const Node& node);

/// The classes that a function's expressions are sure to have, if they are objects at all.
class KnownClasses {
public:
    KnownClasses(const Symbols& symbols, const Signature& signature, const Node& body);

    /// Empty if it is not known.
    [[nodiscard]] std::string_view of(const Node& expression) const;

private:
    void visit(const Node& node);
    void assign(const Node& target, std::string_view className);

    const Symbols& symbols_;
    std::map<std::string, std::string_view> variables_;
};

/// PHP reads a variable operand only when it applies the operator, so after the operands to its right.
/// Refuses an expression in which that can be seen, such as `$i + $i++`.
void checkReadOrder(const Node& operand, const Node& later);

/// Refuses what PHP does not allow in a constant or a default value.
void checkConstantExpression(const Node& expression);

} // namespace idemlab::php
