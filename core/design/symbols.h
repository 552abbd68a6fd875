#pragma once

#include "core/design/program.h"

#include <map>

namespace idemlab::php {

/// What the names in one source file stand for. Each look-up refuses a name that it does not know.
class Symbols {
public:
    using Callee = decltype(CallSite::callee);

    explicit Symbols(const SourceFile& file);

    void declare(const WrittenName& name, const Function& function);
    void declare(const WrittenName& name, Value constant);

    [[nodiscard]] std::string_view className(const WrittenName& name) const;
    [[nodiscard]] Callee function(const WrittenName& name) const;
    [[nodiscard]] const Function* ownFunction(std::string_view name) const;
    [[nodiscard]] Value constant(const WrittenName& name) const;
    /// `owner` is the class of the object, or empty if that is not known.
    [[nodiscard]] static const ApiFunction& method(const WrittenName& name, std::string_view owner);

private:
    /// A name without its namespace, and where it may be looked for.
    struct Resolved {
        std::string name;
        bool inPhp = true;
        bool inApi = true;
        bool inFile = true;
    };

    [[nodiscard]] Resolved resolve(Symbol symbol, std::string name) const;
    [[nodiscard]] static std::optional<Callee> providedFunction(const Resolved& resolved);

    bool namespaced_ = true;
    std::map<std::pair<Symbol, std::string>, std::string> imports_;
    std::map<std::string, const Function*> functions_; // by lower-case name
    Array constants_;
};

} // namespace idemlab::php
