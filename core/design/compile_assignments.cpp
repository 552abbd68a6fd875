#include "core/design/compiler.h"

#include <algorithm>

namespace idemlab::php {

Compiler::Place Compiler::place(const Node& target, bool allowsAppend) {
    MemberPath path;
    std::vector<const Node*> keys;
    const Node* base = &target;
    for (; base->is(Kind::Index); base = &(*base)[0]) {
        const Node& key = (*base)[1];
        if (key.is(Kind::Absent) && !allowsAppend) {
            refuse(base->at, "[] with no key can only be assigned to. Give the key");
        }
        path.insert(path.begin(), !key.is(Kind::Absent));
        if (path.front()) {
            keys.insert(keys.begin(), &key);
        }
    }
    if (base->is(Kind::Property) || base->is(Kind::NullSafe)) {
        refuse(base->at, "objects are read-only. Copy the property into a variable, or make a new Response "
                         "with respond() or replay()");
    }
    if (!base->is(Kind::Variable)) {
        refuse(base->at, "only a variable, or a member of one, can be changed. To compare, write ===");
    }
    function_.paths.push_back(std::move(path));
    return {localNamed(*base), static_cast<int>(function_.paths.size() - 1), std::move(keys)};
}

void Compiler::pushKeys(const Place& place, const Node& value) {
    for (auto key = place.keys.begin(); key != place.keys.end(); ++key) {
        std::for_each(key + 1, place.keys.end(), [&](const Node* later) { checkReadOrder(**key, *later); });
        checkReadOrder(**key, value);
        expression(**key);
    }
}

void Compiler::assignment(const Node& node) {
    if (node.text.empty()) {
        assignFrom(node[0], [&] { expression(node[1]); }, node[1]);
    } else if (node.text == "??") {
        assignIfAbsent(node);
    } else {
        const Place where = place(node[0], true);
        pushKeys(where, node[1]);
        expression(node[1]);
        emit(Op::Modify, where.local, where.path, operatorIn(node));
    }
}

// Leaves the value on the stack.
void Compiler::assignFrom(const Node& target, const std::function<void()>& pushValue, const Node& value) {
    if (target.is(Kind::Array)) {
        Scratch scratch(*this);
        const int source = scratch.take();
        pushValue();
        emit(Op::Store, source);
        destructure(target, source);
        load(source);
    } else if (target.is(Kind::Variable)) {
        pushValue();
        emit(Op::Duplicate);
        emit(Op::Store, localNamed(target));
    } else {
        const Place where = place(target, true);
        pushKeys(where, value);
        pushValue();
        emit(Op::Assign, where.local, where.path);
    }
}

void Compiler::storeTop(const Node& target) {
    if (target.is(Kind::Variable)) {
        return emit(Op::Store, localNamed(target));
    }
    Scratch scratch(*this);
    const int value = scratch.take();
    emit(Op::Store, value);
    assignFrom(target, [&] { load(value); }, {});
    emit(Op::Pop);
}

void Compiler::destructure(const Node& pattern, int source) {
    const auto& items = pattern.children;
    const bool keyed = !items.empty() && !items[0][0].is(Kind::Absent);
    const auto fits = [&](const Node& item) {
        return item.is(Kind::Item) && item[0].is(Kind::Absent) != keyed &&
               !(keyed && item[1].is(Kind::Absent)) &&
               (!item[1].is(Kind::Array) || item[1].text == pattern.text);
    };
    const auto isGap = [](const Node& item) { return item[1].is(Kind::Absent); };
    if (pattern.text == "array" || !std::ranges::all_of(items, fits) || std::ranges::all_of(items, isGap)) {
        refuse(pattern.at, "PHP cannot destructure into this. Write [$a, $b] or ['a' => $a, 'b' => $b]");
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!isGap(items[i])) {
            load(source);
            keyed ? expression(items[i][0]) : push(static_cast<int>(i));
            emit(Op::Index, static_cast<int>(Reading::Listed));
            storeTop(items[i][1]);
        }
    }
}

void Compiler::assignIfAbsent(const Node& node) {
    const Place where = place(node[0], false);
    const Label end = newLabel();
    Scratch scratch(*this);
    std::vector<int> keys(where.keys.size());
    std::ranges::generate(keys, [&] { return scratch.take(); });
    pushKeys(where, node[1]);
    std::for_each(keys.rbegin(), keys.rend(), [this](int key) { emit(Op::Store, key); });

    load(where.local);
    for (const int key : keys) {
        load(key);
        emit(Op::Index, static_cast<int>(Reading::Quiet));
    }
    keepIfSet(end);
    std::ranges::for_each(keys, [this](int key) { load(key); });
    expression(node[1]);
    if (keys.empty()) {
        emit(Op::Duplicate);
    }
    emit(keys.empty() ? Op::Store : Op::Assign, where.local, where.path);
    mark(end);
}

void Compiler::increment(const Node& node) {
    const Place where = place(node[0], true);
    pushKeys(where, {});
    emit(Op::Increment, where.local, where.path, node.text == "++" ? 1 : -1);
    emit(node.is(Kind::Prefix) ? Op::KeepTop : Op::Pop);
}

} // namespace idemlab::php
