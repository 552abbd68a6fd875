#include "core/values/json.h"
#include "core/values/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace idemlab {
namespace {

/// ECMAScript's Number::toString, which RFC 8785 adopts.
std::string numberText(double value) {
    if (!std::isfinite(value)) {
        return "null";
    }
    std::array<char, 32> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                  std::chars_format::scientific);
    const std::string scientific = buffer.data();
    const std::string mantissa = scientific.substr(0, scientific.find('e'));
    const int exponent = std::stoi(scientific.substr(mantissa.size() + 1));
    const std::string sign = value < 0 ? "-" : "";
    if (exponent < -6 || exponent > 20) {
        return fmt::format("{}{}e{:+}", sign, mantissa, exponent);
    }
    std::string digits = mantissa;
    std::erase(digits, '.');
    if (exponent < 0) {
        return sign + "0." + std::string(-exponent - 1, '0') + digits;
    }
    const auto whole = static_cast<std::size_t>(exponent) + 1;
    return sign +
           (digits.size() > whole ? digits.insert(whole, ".") : digits.append(whole - digits.size(), '0'));
}

void appendJson(std::string& json, const Value& value);

void appendJsonMembers(std::string& json, const Array& array, bool asList) {
    json += asList ? '[' : '{';
    const char* separator = "";
    for (const auto& [key, member] : array) {
        json += separator;
        separator = ",";
        if (!asList) {
            appendJsonString(json, key.isInt() ? std::to_string(key.asInt()) : key.asString());
            json += ':';
        }
        appendJson(json, member);
    }
    json += asList ? ']' : '}';
}

void appendJson(std::string& json, const Value& value) {
    switch (value.type()) {
    case Value::Type::Null: json += "null"; break;
    case Value::Type::Bool: json += value.asBool() ? "true" : "false"; break;
    case Value::Type::Int: json += std::to_string(value.asInt()); break;
    case Value::Type::Float: json += numberText(value.asFloat()); break;
    case Value::Type::String: appendJsonString(json, value.asString()); break;
    case Value::Type::Array: appendJsonMembers(json, value.asArray(), value.asArray().isList()); break;
    case Value::Type::Object: appendJsonMembers(json, value.asObject().properties, false); break;
    }
}

} // namespace

void appendJsonString(std::string& json, std::string_view text) {
    const auto isPlain = [](unsigned char c) { return c >= ' ' && c < 0x7F && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        json.append(1, '"').append(text).append(1, '"');
    } else {
        json += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

bool sortsBeforeInUtf16(std::string_view left, std::string_view right) {
    // UTF-8 sorts as UTF-16 does, except that U+E000 to U+FFFF come after the surrogate pairs.
    const auto rank = [](unsigned char byte) { return byte == 0xEE || byte == 0xEF ? byte + 0x10 : byte; };
    return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

std::string writeJson(const Value& value) {
    std::string json;
    appendJson(json, value);
    return json;
}

} // namespace idemlab
