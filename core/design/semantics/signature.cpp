#include "core/design/semantics/signature.h"

#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/values/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace idemlab::php {

namespace {

// In the order in which PHP prints a union.
constexpr auto typeWords = std::to_array<std::pair<std::string_view, unsigned>>({
    {"mixed", DeclaredType::Mixed},
    {"object", DeclaredType::AnyObject},
    {"array", DeclaredType::AnyArray},
    {"string", DeclaredType::String},
    {"int", DeclaredType::Int},
    {"float", DeclaredType::Float},
    {"bool", DeclaredType::Bool},
    {"false", DeclaredType::False},
    {"true", DeclaredType::True},
    {"void", DeclaredType::Void},
    {"never", DeclaredType::Never},
    {"null", DeclaredType::Null},
    {"iterable", DeclaredType::AnyArray},
});

DeclaredType readType(const std::vector<WrittenName>& members, const DeclarationScope& scope, bool result) {
    if (members.empty()) {
        return {};
    }
    DeclaredType type{0, {}, true};
    for (const WrittenName& member : members) {
        const auto word =
            std::ranges::find(typeWords, lowerCase(member.text), [](auto each) { return each.first; });
        const unsigned bits = word == typeWords.end() ? 0 : word->second;
        const std::string_view className = bits == 0 ? scope.className(member) : "";
        if ((bits >= DeclaredType::Mixed && members.size() > 1) || (bits > DeclaredType::Mixed && !result) ||
            (type.bits & bits) != 0 || std::ranges::count(type.classes, className) > 0) {
            refuse(member.at, "PHP does not allow the type " + member.text + " here. Remove it");
        }
        type.bits |= bits;
        if (bits == 0) {
            type.classes.push_back(className);
        }
    }
    return type;
}

/// The int that a scalar stands for without strict types, if any.
std::optional<std::int64_t> weakInt(Context& context, const Value& number, const Value& written) {
    if (!number.isFloat()) {
        return number.isNull() ? std::nullopt : std::optional(toInt(context, number));
    }
    const double real = number.asFloat();
    if (!fitsInt(real)) {
        return std::nullopt;
    }
    if (real != std::trunc(real) && written.isString()) {
        context.warn("Implicit conversion from float-string \"" + written.asString() +
                     "\" to int loses precision");
        return wrappedInt(real);
    }
    return impliedInt(context, real);
}

void coerceArgument(Context& context, const Signature& signature, std::size_t position, Value& value,
                    bool strict) {
    const Parameter& parameter = signature.parameters[std::min(position, signature.parameters.size() - 1)];
    const DeclaredType& type = parameter.type;
    if (type.accepts(value)) {
        return;
    }
    const std::string which = fmt::format(
        fmt::runtime(position < signature.fixedCount() ? "#{} (${})" : "#{}"), position + 1, parameter.name);
    if (Value zero = false;
        value.isNull() && signature.internal && !strict && type.coerce(context, zero, strict)) {
        context.warn(fmt::format("{}(): Passing null to parameter {} of type {} is deprecated",
                                 signature.name, which, type.text()));
        value = std::move(zero);
    } else if (!type.coerce(context, value, strict)) {
        throwError("TypeError", fmt::format("{}(): Argument {} must be of type {}, {} given", signature.name,
                                            which, type.text(), typeName(value)));
    }
}

} // namespace

bool DeclaredType::accepts(const Value& value) const {
    constexpr std::array<unsigned, 7> bitOf{Null, False, Int, Float, String, AnyArray, AnyObject};
    const bool isTrue = value.isBool() && value.asBool();
    return (bits & (isTrue ? unsigned{True} : bitOf[static_cast<std::size_t>(value.type())])) != 0 ||
           std::ranges::any_of(classes, [&](std::string_view name) { return isInstance(value, name); });
}

bool DeclaredType::coerce(Context& context, Value& value, bool strict) const {
    if (accepts(value)) {
        return true;
    }
    if (value.isInt() && (bits & Float) != 0) {
        value = toFloat(context, value);
        return true;
    }
    if (strict || value.isNull() || membersOf(value) != nullptr) {
        return false;
    }
    Value number = value;
    if (value.isString()) {
        context.scan(value.asString().size());
        const NumericPrefix prefix = numericPrefix(value.asString());
        number = prefix.whole ? prefix.number : Value();
    }
    const bool staysFloat = number.isFloat() && (bits & Float) != 0;

    if (const auto whole =
            (bits & Int) != 0 && !staysFloat ? weakInt(context, number, value) : std::nullopt) {
        value = *whole;
    } else if ((bits & Float) != 0 && !number.isNull()) {
        value = toFloat(context, number);
    } else if ((bits & String) != 0) {
        value = toString(context, value);
    } else if ((bits & Bool) == Bool) {
        value = toBool(value);
    }
    return accepts(value);
}

std::string DeclaredType::text() const {
    std::vector<std::string> members;
    std::ranges::transform(classes, std::back_inserter(members), qualifiedName);
    unsigned left = bits;
    for (const auto& [word, wordBits] : typeWords) {
        if ((left & wordBits) == wordBits) {
            members.emplace_back(word);
            left &= ~wordBits;
        }
    }
    return members.size() == 2 && members[1] == "null" ? "?" + members[0]
                                                       : fmt::format("{}", fmt::join(members, "|"));
}

Signature readSignature(const FunctionDeclaration& declared, const DeclarationScope& scope) {
    Signature signature{declared.name.text, {}, readType(declared.returnType, scope, true)};
    for (const ParameterDeclaration& written : declared.parameters) {
        Parameter parameter{written.name.text, readType(written.type, scope, false)};
        if (signature.variadic ||
            std::ranges::count(signature.parameters, parameter.name, &Parameter::name) > 0) {
            refuse(written.name.at, signature.variadic ? "only the last parameter can have ..."
                                                       : "two parameters have this name. Rename one");
        }
        signature.variadic = written.variadic;
        if (!written.initial.is(Kind::Absent)) {
            Value initial = scope.evaluate(written.initial);
            parameter.type.bits |= initial.isNull() ? DeclaredType::Null : 0U;
            if (!parameter.type.accepts(initial) && !(initial.isInt() && parameter.type.accepts(0.0))) {
                refuse(written.initial.at, fmt::format("the default of ${} must be of type {}",
                                                       parameter.name, parameter.type.text()));
            }
            parameter.initial = std::move(initial);
        } else if (!written.variadic) {
            // PHP ignores a default that comes before a required parameter.
            std::ranges::for_each(signature.parameters, [](Parameter& earlier) { earlier.initial.reset(); });
        }
        signature.parameters.push_back(std::move(parameter));
    }
    return signature;
}

Signature parseSignature(std::string_view text, bool internal) {
    const DeclarationScope scope{
        [](const WrittenName& name) { return findClass(name.text)->name; },
        [](const Node& node) { return node.is(Kind::Literal) ? node.value : Array{}; }};
    Signature signature =
        readSignature(parseSource(fmt::format("<?php function {} {{}}", text)).functions[0], scope);
    signature.internal = internal;
    return signature;
}

Expected<std::vector<int>> bindArguments(const Signature& signature, std::span<const std::string> names) {
    std::vector<std::string> known;
    for (std::size_t i = 0; i < signature.fixedCount(); ++i) {
        known.push_back(signature.parameters[i].name);
    }
    std::vector<int> sources(known.size(), -1);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::size_t place = names[i].empty() ? i : std::ranges::find(known, names[i]) - known.begin();
        if (names[i].empty() && i > 0 && !names[i - 1].empty()) {
            return fail("an argument without a name cannot follow a named one. Give it its name too");
        }
        if (place < known.size()) {
            if (std::exchange(sources[place], static_cast<int>(i)) >= 0) {
                return fail(fmt::format("{}() is given ${} twice. Remove one", signature.name, names[i]));
            }
        } else if (!names[i].empty()) {
            return fail(fmt::format("{}() has no parameter ${}. {}", signature.name, names[i],
                                    suggestion(names[i], known)));
        } else if (!signature.variadic) {
            return fail(fmt::format("{}() takes at most {}, but is given {}", signature.name,
                                    counted(std::ssize(known), "argument"), names.size()));
        }
    }
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (sources[i] < 0 && !signature.parameters[i].initial) {
            return fail(fmt::format("{}() needs its argument ${}", signature.name, known[i]));
        }
    }
    return sources;
}

void coerceArguments(Context& context, const Signature& signature, std::span<Value> arguments, bool strict) {
    std::size_t position = 0;
    for (; position < signature.fixedCount(); ++position) {
        coerceArgument(context, signature, position, arguments[position], strict);
    }
    if (signature.variadic) {
        Array& rest = arguments.back().mutableArray();
        for (std::int64_t i = 0; i < std::ssize(rest); ++i) {
            coerceArgument(context, signature, position + i, rest.slot(i), strict);
        }
    }
}

} // namespace idemlab::php
