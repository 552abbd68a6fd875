#include "core/design/interpreter.h"
#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"

#include <fmt/format.h>

namespace idemlab::php {

const Signature& CallSite::signature() const {
    return std::visit([](const auto* each) -> const Signature& { return each->signature; }, callee);
}

void Interpreter::checkReceiver(const ApiFunction& method) {
    if (!isInstance(top(), method.owner)) {
        throwError("Error",
                   top().isObject()
                       ? fmt::format("Call to undefined method {}::{}()", typeName(top()), method.name)
                       : fmt::format("Call to a member function {}() on {}", method.name, typeName(top())));
    }
}

// Leaves one value on the stack for each parameter.
void Interpreter::arrangeArguments(const CallSite& site) {
    const Signature& signature = site.signature();
    const std::size_t fixed = signature.fixedCount();
    std::size_t count = site.count;
    std::vector<int> sources = site.sources;
    if (site.packed) {
        const Value pack = pop();
        std::vector<std::string> names;
        for (const auto& [key, member] : pack.asArray()) {
            inspectAll(key);
            names.push_back(key.isString() ? key.asString() : "");
            push(member);
        }
        count = names.size();
        auto bound = bindArguments(signature, names);
        if (!bound) {
            throw Halt{bound.error().message};
        }
        sources = *std::move(bound);
    }
    Array rest;
    for (Value& extra : topmost(count - std::min(count, fixed))) {
        admit(extra, 2);
        rest.append(std::move(extra));
    }
    drop(rest.size());
    count -= rest.size();
    std::vector<Value> given;
    if (!sources.empty()) {
        given.assign(topmost(count).begin(), topmost(count).end());
        drop(std::exchange(count, 0));
    }
    for (; count < fixed; ++count) {
        push(sources.empty() || sources[count] < 0 ? *signature.parameters[count].initial
                                                   : given[sources[count]]);
    }
    if (signature.variadic) {
        push(std::move(rest));
    }
}

void Interpreter::call(const CallSite& site) {
    arrangeArguments(site);
    const Arguments arguments = topmost(site.signature().parameters.size());
    spend(arguments.size());
    coerceArguments(*this, site.signature(), arguments, world_.design.program->strictTypes);
    if (const auto* const* own = std::get_if<const Function*>(&site.callee)) {
        enter(**own);
    } else if (const auto* const* api = std::get_if<const ApiFunction*>(&site.callee)) {
        callApi(**api, site.created);
    } else {
        const Builtin& builtin = *std::get<const Builtin*>(site.callee);
        spend(10);
        Value result = builtin.call(*this, arguments);
        const bool changes = (builtin.traits & Builtin::ChangesFirst) != 0;
        Value changed = changes ? std::move(arguments[0]) : Value();
        drop(arguments.size());
        push(std::move(result));
        if (changes) {
            push(std::move(changed));
        }
    }
}

void Interpreter::callApi(const ApiFunction& callee, std::string_view created) {
    if (world_.request == nullptr && created.empty()) {
        throw Halt{callee.name + "() needs a request, so schema() cannot call it"};
    }
    const std::size_t count = callee.signature.parameters.size();
    const std::size_t all = count + (callee.owner.empty() ? 0 : 1);
    const Value className = created.empty() ? Value() : Value(created);
    spend(10);
    auto outcome = callee.run({*this, world_.host, world_.design.schema, world_.request, state_.line,
                               all > count ? topmost(all)[0] : className, topmost(count)});
    drop(all);
    if (auto* value = std::get_if<Value>(&outcome)) {
        push(std::move(*value));
    } else {
        pause(std::get<Need>(std::move(outcome)));
    }
}

void Interpreter::enter(const Function& callee) {
    if (state_.frames.size() == maxCallDepth) {
        throw Halt{fmt::format(
            "calls are nested more than {} deep. Look for a function that calls itself without end",
            maxCallDepth)};
    }
    const std::size_t count = callee.signature.parameters.size();
    const std::size_t first = state_.locals.size();
    state_.locals.resize(first + callee.locals.size());
    std::ranges::move(topmost(count), state_.locals.begin() + static_cast<std::ptrdiff_t>(first));
    drop(count);
    state_.frames.push_back({&callee, 0, first, state_.stack.size()});
    state_.usage.work += std::ssize(callee.locals) / 4;
}

void Interpreter::checkResult(bool returned) {
    const Signature& signature = function().signature;
    if (signature.result.bits == DeclaredType::Never) {
        throwError("TypeError", signature.name + "(): never-returning function must not implicitly return");
    }
    if (!returned || !signature.result.coerce(*this, top(), world_.design.program->strictTypes)) {
        throwError("TypeError",
                   fmt::format("{}(): Return value must be of type {}, {} returned", signature.name,
                               signature.result.text(), returned ? typeName(top()) : "none"));
    }
}

void Interpreter::leave() {
    if (state_.frames.size() == 1) {
        // The frame stays, so that the variables at the answer can be shown.
        result_ = pop();
        running_ = false;
        return;
    }
    state_.locals.resize(frame().firstLocal);
    state_.frames.pop_back();
}

} // namespace idemlab::php
