#pragma once

#include "core/design/semantics/signature.h"

namespace idemlab::php {

/// One value for each parameter, already of its declared type.
using Arguments = std::span<Value>;

/// One of PHP's own functions.
struct Builtin {
    enum Trait : unsigned {
        Opaque = 1,       // it only moves strings about or tests them for equality, so it inspects no token
        ChangesFirst = 2, // its first parameter is a reference
    };
    using Run = Value (*)(Context&, Arguments);

    Builtin(std::string_view declaration, Run body, unsigned traitBits = 0)
        : signature(parseSignature(declaration, true)), run(body), traits(traitBits) {}

    /// Runs it, and charges for what it reads and makes.
    [[nodiscard]] Value call(Context& context, Arguments arguments) const;

    Signature signature;
    Run run;
    unsigned traits;
};

[[nodiscard]] const std::vector<Builtin>& allBuiltins();

/// PHP's own constants, by name.
[[nodiscard]] const Array& builtinConstants();

/// What to write in place of a PHP function that designs do not have; empty if there is no advice.
[[nodiscard]] std::string_view adviceInPlaceOf(std::string_view function);

/// Why hash() cannot use this algorithm, if it cannot.
[[nodiscard]] std::optional<std::string> hashAlgorithmFault(std::string_view name);

} // namespace idemlab::php
