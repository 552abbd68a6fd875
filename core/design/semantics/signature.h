#pragma once

#include "core/design/semantics/context.h"
#include "core/design/syntax/tree.h"
#include "core/values/error.h"

#include <functional>
#include <optional>
#include <span>

namespace idemlab::php {

/// A declared type: any union of the built-in types and of classes.
struct DeclaredType {
    enum Bit : unsigned {
        Null = 1U << 0,
        False = 1U << 1,
        True = 1U << 2,
        Int = 1U << 3,
        Float = 1U << 4,
        String = 1U << 5,
        AnyArray = 1U << 6,
        AnyObject = 1U << 7,
        Void = 1U << 8,
        Never = 1U << 9,
        Bool = False | True,
        Mixed = Void - 1,
    };

    unsigned bits = Mixed;
    std::vector<std::string_view> classes;
    bool written = false;

    [[nodiscard]] bool accepts(const Value& value) const;
    /// Converts the value as PHP does for an argument or a result. False if the type does not fit.
    [[nodiscard]] bool coerce(Context& context, Value& value, bool strict) const;
    [[nodiscard]] std::string text() const;
};

struct Parameter {
    std::string name;
    DeclaredType type;
    std::optional<Value> initial;
};

struct Signature {
    std::string name;
    std::vector<Parameter> parameters;
    DeclaredType result;
    bool variadic = false; // the last parameter collects the remaining arguments in an array
    bool internal = false; // PHP's own functions take null for a scalar, unless types are strict

    [[nodiscard]] std::size_t fixedCount() const { return parameters.size() - (variadic ? 1 : 0); }
};

/// How the names and the default values in a declaration are read.
struct DeclarationScope {
    std::function<std::string_view(const WrittenName&)> className;
    std::function<Value(const Node&)> evaluate;
};

/// Throws a Refusal.
[[nodiscard]] Signature readSignature(const FunctionDeclaration& declared, const DeclarationScope& scope);

/// For our own tables, from text such as "trim(string $string): string". Defaults are literals or [].
[[nodiscard]] Signature parseSignature(std::string_view text, bool internal);

/// For each fixed parameter, the argument that it takes, or -1 for its default. `names` has one entry for
/// each argument, which is empty if that argument is passed by position.
[[nodiscard]] Expected<std::vector<int>> bindArguments(const Signature& signature,
                                                       std::span<const std::string> names);

/// Converts one value for each parameter, or throws a TypeError.
void coerceArguments(Context& context, const Signature& signature, std::span<Value> arguments, bool strict);

} // namespace idemlab::php
