#include "core/values/state_walker.h"

#include "core/values/token.h"

#include <bit>

namespace idemlab {

void StateWalker::sortsBy(const Value& value) {
    sortedByToken_ = sortedByToken_ || (value.isString() && tokenNumber(value.asString()));
}

void StateWalker::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        bytes_ += static_cast<char>(value | 0x80);
    }
    bytes_ += static_cast<char>(value);
}

void StateWalker::visit(SessionId& session) {
    const std::uint32_t name = rename_(NameKind::Session, static_cast<std::uint32_t>(session));
    session = SessionId{name};
    number(name);
}

void StateWalker::visit(std::string& text) {
    if (auto other = renamedText(text)) {
        text = std::move(*other);
    }
}

void StateWalker::visit(Value& value) {
    if (auto other = renamed(value)) {
        value = std::move(*other);
    }
}

std::optional<std::string> StateWalker::renamedText(const std::string& text) {
    const auto token = tokenNumber(text);
    if (!token) {
        number(2 * text.size());
        bytes_ += text;
        return std::nullopt;
    }
    const std::uint32_t name = rename_(NameKind::Token, *token);
    number((2 * std::uint64_t{name}) + 1);
    return name == *token ? std::nullopt : std::optional(tokenText(name));
}

// Values are shared, so one is copied only if a name inside it changes.
std::optional<Value> StateWalker::renamed(const Value& value) {
    visit(value.type());
    switch (value.type()) {
    case Value::Type::Null: break;
    case Value::Type::Bool: visit(value.asBool()); break;
    case Value::Type::Int: visit(value.asInt()); break;
    case Value::Type::Float: number(std::bit_cast<std::uint64_t>(value.asFloat())); break;
    case Value::Type::String: return renamedText(value.asString());
    case Value::Type::Array: return renamed(value.asArray());
    case Value::Type::Object: {
        Object object = value.asObject();
        visit(object.className);
        if (auto properties = renamed(object.properties)) {
            object.properties = std::move(*properties);
            return object;
        }
    }
    }
    return std::nullopt;
}

std::optional<Array> StateWalker::renamed(const Array& array) {
    number(array.size());
    visit(array.nextKey_);
    std::optional<Array> copy;
    for (std::size_t position = 0; position < array.size(); ++position) {
        for (const auto part : {&Array::Entry::key, &Array::Entry::value}) {
            if (auto other = renamed(array.entries_[position].*part)) {
                (copy ? *copy : copy.emplace(array)).entries_[position].*part = std::move(*other);
            }
        }
    }
    if (copy) {
        copy->reindex();
    }
    return copy;
}

} // namespace idemlab
