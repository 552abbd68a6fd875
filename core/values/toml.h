#pragma once

#include "core/values/names.h"
#include "core/values/value.h"

#include <functional>

namespace idemlab {

/// A TOML value that knows its place in the file. Asking it for the wrong type, or calling reject(),
/// ends the enclosing readToml() with an error at that place.
struct TomlNode {
    enum class Kind { Scalar, List, Table };

    Kind kind = Kind::Table;
    std::string name; // its key; an item of a list has the list's
    Value scalar;
    std::vector<TomlNode> children; // a table's members are in order of name
    int line = 0;
    int column = 0;

    [[noreturn]] void reject(const std::string& message) const;

    /// Exactly as written.
    [[nodiscard]] const std::string& text() const;
    /// Text without the spaces around it.
    [[nodiscard]] std::string word() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] bool boolean() const;
    /// Seconds, from text such as "25h".
    [[nodiscard]] std::int64_t duration() const;
    [[nodiscard]] const std::vector<TomlNode>& items() const;
    [[nodiscard]] const std::vector<TomlNode>& members() const;
    [[nodiscard]] std::string json() const;

    template <typename T>
    [[nodiscard]] T orReject(Expected<T> result) const {
        if (!result) {
            reject(result.error().message);
        }
        return std::move(*result);
    }

    template <typename Enum>
    [[nodiscard]] Enum choice() const {
        return orReject(parseName<Enum>(text()));
    }
};

/// A table with a fixed set of fields, named in any letter case. Any other field is rejected.
class TomlFields {
public:
    TomlFields(const TomlNode& table, const std::vector<std::string>& known);

    [[nodiscard]] const TomlNode* find(std::string_view name) const;
    [[nodiscard]] const TomlNode& require(std::string_view name) const;

private:
    const TomlNode& table_;
};

/// Parses `text`, checks that its `format` is from 1 to `newestFormat`, and hands `read` the root table.
[[nodiscard]] Expected<void> readToml(std::string_view text, const std::string& origin, int newestFormat,
                                      const std::function<void(const TomlNode&)>& read);

[[nodiscard]] std::string tomlString(std::string_view text);
/// Keeps the lines of long text, such as a design, readable where TOML allows it.
[[nodiscard]] std::string tomlText(std::string_view text);
[[nodiscard]] std::string tomlKey(std::string_view name);
/// A JSON value as an inline TOML value; nothing if TOML cannot hold it, as with null.
[[nodiscard]] std::optional<std::string> tomlFromJson(std::string_view json);

} // namespace idemlab
