#pragma once

#include "core/values/value.h"

#include <functional>
#include <optional>
#include <type_traits>

namespace idemlab {

/// Names one connection to the database. It has no order, because the search renames it.
enum class SessionId : std::uint32_t {};

enum class NameKind { Token, Session };

/// Visits a part of the world for the search: it renames each token and session in place, and writes
/// bytes that are equal for two parts only if they behave alike. A type takes part by listing, in
/// `void walk(StateWalker&)`, every member that can change what happens next, and no other.
class StateWalker {
public:
    using Rename = std::function<std::uint32_t(NameKind, std::uint32_t)>;

    explicit StateWalker(Rename rename = [](NameKind, std::uint32_t name) { return name; })
        : rename_(std::move(rename)) {}

    template <typename... Parts>
    void operator()(Parts&&... parts) {
        (visit(parts), ...);
    }

    /// Says that behaviour depends on how this value sorts, which renaming a token would change.
    void sortsBy(const Value& value);

    [[nodiscard]] bool sortedByToken() const { return sortedByToken_; }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    void number(std::uint64_t value);
    void visit(SessionId& session);
    void visit(std::string& text);
    void visit(Value& value);
    void visit(std::monostate) {}
    [[nodiscard]] std::optional<std::string> renamedText(const std::string& text);
    [[nodiscard]] std::optional<Value> renamed(const Value& value);
    [[nodiscard]] std::optional<Array> renamed(const Array& array);

    template <typename Number>
        requires(std::is_integral_v<Number> || (std::is_enum_v<Number> && !std::is_same_v<Number, SessionId>))
    void visit(const Number& value) {
        number(static_cast<std::uint64_t>(value));
    }

    template <typename Part>
        requires requires(Part& part, StateWalker& walker) { part.walk(walker); }
    void visit(Part& part) {
        part.walk(*this);
    }

    template <typename Part>
    void visit(std::optional<Part>& part) {
        number(part.has_value());
        if (part) {
            visit(*part);
        }
    }

    template <typename Part>
    void visit(std::vector<Part>& parts) {
        number(parts.size());
        for (Part& part : parts) {
            visit(part);
        }
    }

    template <typename... Parts>
    void visit(std::variant<Parts...>& part) {
        number(part.index());
        std::visit([this](auto& held) { this->visit(held); }, part);
    }

    Rename rename_;
    std::string bytes_;
    bool sortedByToken_ = false;
};

} // namespace idemlab
