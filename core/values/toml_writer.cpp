#include "core/values/json.h"
#include "core/values/toml.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace idemlab {
namespace {

std::optional<std::string> inlineToml(const nlohmann::json& json) {
    if (json.is_string()) {
        return tomlString(json.get_ref<const std::string&>());
    }
    // A number this large may be an integer that has lost digits.
    if (json.is_null() || json.is_discarded() || (json.is_number() && std::abs(json.get<double>()) >= 9e18)) {
        return std::nullopt;
    }
    if (json.is_primitive()) {
        return json.dump();
    }
    std::string inside;
    for (const auto& [name, member] : json.items()) {
        const auto text = inlineToml(member);
        if (!text) {
            return std::nullopt;
        }
        inside += (inside.empty() ? "" : ", ") + (json.is_object() ? tomlKey(name) + " = " : "") + *text;
    }
    if (json.is_array()) {
        return "[" + inside + "]";
    }
    return inside.empty() ? "{}" : "{ " + inside + " }";
}

} // namespace

std::string tomlString(std::string_view text) {
    // TOML's escapes are JSON's, but it also wants DEL escaped.
    std::string quoted;
    for (const char c : writeJson(text)) {
        quoted += c == '\x7F' ? std::string("\\u007f") : std::string(1, c);
    }
    return quoted;
}

std::string tomlText(std::string_view text) {
    const auto isControl = [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; };
    const bool fitsLiteral = text.ends_with('\n') && text.find("'''") == std::string_view::npos &&
                             std::ranges::none_of(text, isControl);
    return fitsLiteral ? "'''\n" + std::string(text) + "'''" : tomlString(text);
}

std::string tomlKey(std::string_view name) {
    const bool isBare = !name.empty() && lowerCase(name).find_first_not_of(
                                             "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return isBare ? std::string(name) : tomlString(name);
}

std::optional<std::string> tomlFromJson(std::string_view json) {
    return inlineToml(nlohmann::json::parse(json, nullptr, false));
}

} // namespace idemlab
