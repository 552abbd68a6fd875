#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace idemlab {

/// Words for people to read. They are looked up in Qt's installed translators each time that they become a
/// string, so a constant or a table may hold them.
struct Phrase {
    const char* context = "";
    const char* english = "";
    const char* comment = nullptr;
    std::optional<std::int64_t> count;

    /// Puts text, numbers or other phrases in place of %1 to %9. A placeholder with no value stays as it is.
    template <typename... Values>
    [[nodiscard]] std::string arg(const Values&... values) const {
        return filled({std::string_view(textOf(values))...});
    }

    [[nodiscard]] std::string text() const { return filled({}); }
    operator std::string() const { return text(); }

private:
    template <typename Value>
    static auto textOf(const Value& value) {
        if constexpr (std::is_integral_v<Value>) {
            return std::to_string(value);
        } else if constexpr (std::is_same_v<Value, Phrase>) {
            return value.text();
        } else {
            return std::string_view(value);
        }
    }

    [[nodiscard]] std::string filled(std::initializer_list<std::string_view> values) const;
};

/// The core's tr(). lupdate finds it by this name, so the texts must be literals. With a count, write
/// "%n row(s)" or "%n crash(es)": English then needs no translation file for its plurals.
[[nodiscard]] constexpr Phrase translate(const char* context, const char* english,
                                         const char* comment = nullptr,
                                         std::optional<std::int64_t> count = {}) {
    return {context, english, comment, count};
}

} // namespace idemlab
