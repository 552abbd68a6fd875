#include "core/design/symbols.h"

#include "core/design/semantics/classes.h"

#include <fmt/format.h>

namespace idemlab::php {

namespace {

std::pair<Symbol, std::string> importKey(Symbol symbol, std::string_view name) {
    return {symbol, symbol == Symbol::Constant ? std::string(name) : lowerCase(name)};
}

/// These lists are long, so their nearest name may be far off.
std::string nearestOr(std::string_view unknown, const std::vector<std::string>& known,
                      std::string_view otherwise) {
    return fmt::format("{} If not, {}", suggestion(unknown, known), otherwise);
}

} // namespace

Symbols::Symbols(const SourceFile& file) {
    // An import is a full name whether or not the file has a namespace.
    for (const Import& import : file.imports) {
        const WrittenName full{import.name.at, "\\" + import.name.text};
        switch (import.symbol) {
        case Symbol::Class: std::ignore = className(full); break;
        case Symbol::Function: std::ignore = function(full); break;
        case Symbol::Constant: std::ignore = constant(full); break;
        }
        if (!imports_.emplace(importKey(import.symbol, import.alias), full.text).second) {
            refuse(full.at, import.alias + " is imported twice. Remove one");
        }
    }
    namespaced_ = file.namespaced;
}

Symbols::Resolved Symbols::resolve(Symbol symbol, std::string name) const {
    if (const auto imported = imports_.find(importKey(symbol, name)); imported != imports_.end()) {
        name = imported->second;
    }
    if (!namespaced_ && !name.starts_with('\\') && name.find('\\') != std::string::npos) {
        name.insert(0, "\\");
    }
    if (constexpr std::string_view ours = "\\idemlab\\"; lowerCase(name).starts_with(ours)) {
        return {name.substr(ours.size()), false, true, false};
    }
    if (name.starts_with('\\')) {
        return {name.substr(1), true, !namespaced_, !namespaced_};
    }
    return {std::move(name), symbol != Symbol::Class || !namespaced_};
}

void Symbols::declare(const WrittenName& name, const Function& function) {
    if (providedFunction({name.text}) || imports_.contains(importKey(Symbol::Function, name.text))) {
        refuse(name.at, name.text + "() is built in. Give this function another name");
    }
    if (!functions_.emplace(lowerCase(name.text), &function).second) {
        refuse(name.at, name.text + "() is declared twice. Rename or remove one");
    }
}

void Symbols::declare(const WrittenName& name, Value constant) {
    if (constants_.find(name.text) != nullptr || builtinConstants().find(name.text) != nullptr ||
        imports_.contains(importKey(Symbol::Constant, name.text))) {
        refuse(name.at, "the constant " + name.text + " already exists. Give this one another name");
    }
    constants_.set(name.text, std::move(constant));
}

std::string_view Symbols::className(const WrittenName& name) const {
    const Resolved resolved = resolve(Symbol::Class, name.text);
    const Class* found = findClass(resolved.name);
    if (found == nullptr) {
        std::vector<std::string> known{"int", "bool", "float", "string", "array"};
        for (const Class& each : allClasses()) {
            known.emplace_back(each.name);
        }
        refuse(name.at,
               fmt::format(
                   "unknown class or type {}. {}", name.text,
                   nearestOr(
                       resolved.name.substr(resolved.name.rfind('\\') + 1), known,
                       "use a class of the handler API, or an exception of PHP's such as RuntimeException")));
    }
    if (!(found->ours ? resolved.inApi : resolved.inPhp)) {
        refuse(name.at, fmt::format("PHP would not find {} under this name. Write \\{}", found->name,
                                    qualifiedName(found->name)));
    }
    return found->name;
}

std::optional<Symbols::Callee> Symbols::providedFunction(const Resolved& resolved) {
    const std::string wanted = lowerCase(resolved.name);
    for (const ApiFunction& api : allApiFunctions()) {
        if (api.owner.empty() && api.name == wanted && (resolved.inApi || api.signature.internal)) {
            return &api;
        }
    }
    for (const Builtin& builtin : allBuiltins()) {
        if (builtin.signature.name == wanted && resolved.inPhp) {
            return &builtin;
        }
    }
    return std::nullopt;
}

const Function* Symbols::ownFunction(std::string_view name) const {
    const auto found = functions_.find(lowerCase(name));
    return found == functions_.end() ? nullptr : found->second;
}

Symbols::Callee Symbols::function(const WrittenName& name) const {
    const Resolved resolved = resolve(Symbol::Function, name.text);
    if (const Function* own = resolved.inFile ? ownFunction(resolved.name) : nullptr) {
        return own;
    }
    if (const auto provided = providedFunction(resolved)) {
        return *provided;
    }
    if (const std::string_view advice = adviceInPlaceOf(lowerCase(resolved.name)); !advice.empty()) {
        refuse(name.at, fmt::format("a design cannot call {}(). {}", name.text, advice));
    }
    std::vector<std::string> known;
    for (const auto& [lower, own] : functions_) {
        known.push_back(own->signature.name);
    }
    for (const ApiFunction& api : allApiFunctions()) {
        if (api.owner.empty()) {
            known.push_back(api.name);
        }
    }
    for (const Builtin& builtin : allBuiltins()) {
        known.push_back(builtin.signature.name);
    }
    refuse(name.at, fmt::format("unknown function {}(). {}", name.text,
                                nearestOr(resolved.name, known,
                                          "declare it, or use one that docs/design-language.md lists")));
}

Value Symbols::constant(const WrittenName& name) const {
    const Resolved resolved = resolve(Symbol::Constant, name.text);
    const Value* found = resolved.inFile ? constants_.find(resolved.name) : nullptr;
    found = found == nullptr && resolved.inPhp ? builtinConstants().find(resolved.name) : found;
    if (found != nullptr) {
        return *found;
    }
    std::vector<std::string> known;
    for (const Array* group : {&constants_, &builtinConstants()}) {
        for (const auto& [each, value] : *group) {
            known.push_back(each.asString());
        }
    }
    refuse(name.at,
           fmt::format("unknown constant {}. {}", name.text,
                       nearestOr(resolved.name, known,
                                 "declare it first with const, or add $ for a variable or quotes for text")));
}

const ApiFunction& Symbols::method(const WrittenName& name, std::string_view owner) {
    std::vector<std::string> known;
    for (const ApiFunction& api : allApiFunctions()) {
        if (!api.owner.empty() && (owner.empty() || isSubclass(owner, api.owner))) {
            if (lowerCase(api.name) == lowerCase(name.text)) {
                return api;
            }
            known.push_back(api.name);
        }
    }
    const std::string advice =
        known.empty() ? "It has only properties, which take no ()" : suggestion(name.text, known);
    refuse(name.at, owner.empty() ? fmt::format("unknown method {}(). {}", name.text, advice)
                                  : fmt::format("{} has no method {}(). {}", owner, name.text, advice));
}

} // namespace idemlab::php
