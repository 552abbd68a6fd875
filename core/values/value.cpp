#include "core/values/value.h"

#include "core/values/text.h"

#include <QHash>

#include <limits>

namespace idemlab {
namespace {

constexpr std::size_t longestScannedArray = 16;

template <typename T>
T& unshared(std::shared_ptr<T>& shared) {
    if (shared.use_count() > 1) {
        shared = std::make_shared<T>(*shared);
    }
    return *shared;
}

/// The int that a string key stands for: "7" does, but "07", "+7" and "-0" do not.
std::optional<Value> integerKey(const Value& key) {
    if (!key.isString() || key.asString().empty() || key.asString().front() > '9') {
        return std::nullopt;
    }
    const auto number = parseInteger(key.asString());
    if (!number || std::to_string(*number) != key.asString()) {
        return std::nullopt;
    }
    return Value(*number);
}

} // namespace

Value::Value(Array value) : data_(std::make_shared<Array>(std::move(value))) {}

Value::Value(Object value) : data_(std::make_shared<Object>(std::move(value))) {}

std::string& Value::mutableString() {
    return unshared(std::get<Shared<std::string>>(data_));
}

Array& Value::mutableArray() {
    return unshared(std::get<Shared<Array>>(data_));
}

Object& Value::mutableObject() {
    return unshared(std::get<Shared<Object>>(data_));
}

const Value& Value::operator[](std::string_view key) const {
    static const Value absent;
    const Value* const member = isArray() ? asArray().find(key) : nullptr;
    return member != nullptr ? *member : absent;
}

bool operator==(const Value& left, const Value& right) {
    if (left.type() != right.type()) {
        return false;
    }
    if (left.data_ == right.data_) {
        return true;
    }
    switch (left.type()) {
    case Value::Type::String: return left.asString() == right.asString();
    case Value::Type::Array: return left.asArray() == right.asArray();
    case Value::Type::Object: return left.asObject() == right.asObject();
    default: return false;
    }
}

Array::Array(std::initializer_list<Entry> entries) {
    entries_.reserve(entries.size());
    for (const Entry& each : entries) {
        set(each.key, each.value);
    }
}

std::size_t Array::KeyHash::operator()(const Value& key) const {
    // With a seed that nobody knows, no design or request body can pick keys that collide.
    static const std::size_t seed = QHashSeed::globalSeed();
    const std::int64_t number = key.isInt() ? key.asInt() : 0;
    return key.isInt() ? qHashBits(&number, sizeof number, seed)
                       : qHashBits(key.asString().data(), key.asString().size(), seed);
}

bool Array::isList() const {
    std::int64_t expected = 0;
    for (const Entry& each : entries_) {
        if (!each.key.isInt() || each.key.asInt() != expected++) {
            return false;
        }
    }
    return true;
}

std::size_t Array::positionOf(const Value& normalKey) const {
    if (!positions_.empty()) {
        const auto found = positions_.find(normalKey);
        return found == positions_.end() ? entries_.size() : found->second;
    }
    std::size_t position = 0;
    while (position < entries_.size() && entries_[position].key != normalKey) {
        ++position;
    }
    return position;
}

void Array::reindex() {
    positions_.clear();
    if (entries_.size() > longestScannedArray) {
        for (std::size_t position = 0; position < entries_.size(); ++position) {
            positions_.emplace(entries_[position].key, position);
        }
    }
}

const Value* Array::find(const Value& key) const {
    const auto number = integerKey(key);
    const std::size_t position = positionOf(number ? *number : key);
    return position < entries_.size() ? &entries_[position].value : nullptr;
}

Value& Array::slot(const Value& key) {
    const auto number = integerKey(key);
    const Value& normalKey = number ? *number : key;
    const std::size_t position = positionOf(normalKey);
    if (position == entries_.size()) {
        if (normalKey.isInt() && normalKey.asInt() >= nextKey_) {
            const bool isLast = normalKey.asInt() == std::numeric_limits<std::int64_t>::max();
            nextKey_ = normalKey.asInt() + (isLast ? 0 : 1);
        }
        entries_.push_back({normalKey, {}});
        if (positions_.empty()) {
            reindex();
        } else {
            positions_.emplace(entries_.back().key, position);
        }
    }
    return entries_[position].value;
}

bool Array::append(Value value) {
    if (nextKey_ == std::numeric_limits<std::int64_t>::max() && find(nextKey_) != nullptr) {
        return false;
    }
    slot(nextKey_) = std::move(value);
    return true;
}

Array Array::emptied() const {
    Array empty;
    empty.nextKey_ = nextKey_;
    return empty;
}

void Array::erase(const Value& key) {
    const auto number = integerKey(key);
    const std::size_t position = positionOf(number ? *number : key);
    if (position < entries_.size()) {
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(position));
        reindex();
    }
}

} // namespace idemlab
