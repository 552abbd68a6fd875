#include "core/design/compiler.h"
#include "core/design/semantics/classes.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::php {

void Compiler::call(const Node& node) {
    const CallSite site{symbols_.function(nameIn(node))};
    const std::string& name = site.signature().name;
    const auto* const* builtin = std::get_if<const Builtin*>(&site.callee);
    arguments(node, site);
    if (builtin == nullptr || node.children.empty()) {
        return;
    }
    const Node& first = node[0].children.back();
    const bool leads = node[0].is(Kind::Item) &&
                       (node[0].text.empty() || node[0].text == site.signature().parameters[0].name);
    if (((*builtin)->traits & Builtin::ChangesFirst) != 0) {
        if (!leads || !first.is(Kind::Variable)) {
            refuse(first.at,
                   name + "() changes its first argument. Put the array in a variable, and pass that first");
        }
        std::ranges::for_each(node.children, [&](const Node& argument) { checkReadOrder(first, argument); });
        storeTop(first);
    } else if (leads && (name == "hash" || name == "hash_hmac") && first.value.isString()) {
        if (auto fault = hashAlgorithmFault(first.value.asString())) {
            refuse(first.at, *std::move(fault));
        }
    }
}

void Compiler::creation(const Node& node) {
    const std::string_view name = symbols_.className(nameIn(node));
    if (name == "stdClass" && node.children.empty()) {
        emit(Op::NewArray);
        emit(Op::Cast, static_cast<int>(Value::Type::Object));
    } else if (name != "Throwable" && isSubclass(name, "Throwable")) {
        arguments(node, {.callee = &exceptionConstructor(), .created = name});
    } else {
        const char* advice = name == "Response" ? "Call respond(), replay() or problem()"
                             : findClass(name)->ours
                                 ? "Take it as a parameter of handle()"
                                 : "Use an array, or an exception such as RuntimeException";
        refuse(node.at, fmt::format("a design cannot make a new {}. {}", name, advice));
    }
}

void Compiler::arguments(const Node& node, CallSite site) {
    const std::span<const Node> items = std::span(node.children).subspan(node.is(Kind::Method) ? 1 : 0);
    if (items.size() > maxArguments) {
        refuse(node.at, fmt::format("a call has at most {} arguments. Pass an array", maxArguments));
    }
    std::vector<std::string> names;
    for (const Node& item : items) {
        const bool afterName = !names.empty() && !names.back().empty();
        if (item.text.empty() && (afterName || (site.packed && item.is(Kind::Item)))) {
            refuse(item.at, "arguments come in this order: plain ones, then ... ones, then named ones");
        }
        if (!item.text.empty() && std::ranges::count(names, item.text) > 0) {
            refuse(item.at, "the argument " + item.text + " is given twice. Remove one");
        }
        site.packed |= item.is(Kind::Spread);
        names.push_back(item.text);
    }
    site.count = static_cast<int>(items.size());
    if (!site.packed) {
        auto sources = bindArguments(site.signature(), names);
        if (!sources) {
            refuse(node.at, sources.error().message);
        }
        if (!names.empty() && !names.back().empty()) {
            site.sources = *std::move(sources);
        }
    }
    const bool packed = site.packed;
    const auto index = static_cast<int>(function_.calls.size());
    function_.calls.push_back(std::move(site));
    if (node.is(Kind::Method)) {
        emit(Op::Receiver, index);
    }
    if (packed) {
        emit(Op::NewArray);
    }
    for (const Node& item : items) {
        if (packed && !item.text.empty()) {
            emit(Op::NewArray);
            push(item.text);
            expression(item[1]);
            emit(Op::Put);
        } else {
            expression(item.children.back());
        }
        if (packed) {
            emit(item.is(Kind::Item) && item.text.empty() ? Op::Append : Op::Spread, 1);
        }
    }
    emit(Op::Call, index);
}

} // namespace idemlab::php
