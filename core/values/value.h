#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace idemlab {

class Array;
struct Object;

/// A PHP value. Copies are cheap: strings, arrays and objects are shared until one is written.
class Value {
public:
    enum class Type { Null, Bool, Int, Float, String, Array, Object };

    Value() = default;
    template <std::same_as<bool> Bool>
    Value(Bool value) : data_(value) {}
    Value(int value) : data_(std::int64_t{value}) {}
    Value(std::int64_t value) : data_(value) {}
    Value(double value) : data_(value) {}
    Value(std::string value) : data_(std::make_shared<std::string>(std::move(value))) {}
    Value(std::string_view value) : Value(std::string(value)) {}
    Value(const char* value) : Value(std::string(value)) {}
    Value(Array value);
    Value(Object value);

    [[nodiscard]] Type type() const { return static_cast<Type>(data_.index()); }
    [[nodiscard]] bool isNull() const { return type() == Type::Null; }
    [[nodiscard]] bool isBool() const { return type() == Type::Bool; }
    [[nodiscard]] bool isInt() const { return type() == Type::Int; }
    [[nodiscard]] bool isFloat() const { return type() == Type::Float; }
    [[nodiscard]] bool isString() const { return type() == Type::String; }
    [[nodiscard]] bool isArray() const { return type() == Type::Array; }
    [[nodiscard]] bool isObject() const { return type() == Type::Object; }

    [[nodiscard]] bool asBool() const { return std::get<bool>(data_); }
    [[nodiscard]] std::int64_t asInt() const { return std::get<std::int64_t>(data_); }
    [[nodiscard]] double asFloat() const { return std::get<double>(data_); }
    [[nodiscard]] const std::string& asString() const { return *std::get<Shared<std::string>>(data_); }
    [[nodiscard]] const Array& asArray() const { return *std::get<Shared<Array>>(data_); }
    [[nodiscard]] const Object& asObject() const { return *std::get<Shared<Object>>(data_); }

    std::string& mutableString();
    Array& mutableArray();
    Object& mutableObject();

    /// The member of an array, or null if this is not an array or has no such member.
    [[nodiscard]] const Value& operator[](std::string_view key) const;

    /// Same type and same contents, in the same order.
    friend bool operator==(const Value& left, const Value& right);

private:
    template <typename T>
    using Shared = std::shared_ptr<T>;

    std::variant<std::monostate, bool, std::int64_t, double, Shared<std::string>, Shared<Array>,
                 Shared<Object>>
        data_;
};

/// PHP's ordered map. Keys are ints or strings; a string that spells an int is that int.
class Array {
public:
    struct Entry {
        Value key;
        Value value;
        bool operator==(const Entry&) const = default;
    };

    Array() = default;
    Array(std::initializer_list<Entry> entries);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    [[nodiscard]] const Entry& entry(std::size_t position) const { return entries_[position]; }
    /// Whether the keys are 0, 1, 2, ... in that order.
    [[nodiscard]] bool isList() const;

    [[nodiscard]] const Value* find(const Value& key) const;
    /// The value under `key`, added as null if absent.
    Value& slot(const Value& key);
    void set(const Value& key, Value value) { slot(key) = std::move(value); }
    /// False if the next int key would overflow.
    bool append(Value value);
    void erase(const Value& key);
    /// No members, but the same next int key.
    [[nodiscard]] Array emptied() const;

    bool operator==(const Array& other) const { return entries_ == other.entries_; }

private:
    friend class StateWalker;
    struct KeyHash {
        std::size_t operator()(const Value& key) const;
    };

    [[nodiscard]] std::size_t positionOf(const Value& normalKey) const;
    void reindex();

    std::vector<Entry> entries_;
    std::unordered_map<Value, std::size_t, KeyHash> positions_; // kept only for long arrays
    std::int64_t nextKey_ = 0;
};

/// A Request, a Response, an exception, or a handle such as Store.
struct Object {
    std::string className;
    Array properties;
    bool operator==(const Object&) const = default;
};

} // namespace idemlab
