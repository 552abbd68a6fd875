#include "core/payments/api/form.h"

#include "core/values/json.h"
#include "core/values/text.h"

#include <QUtf8StringView>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace idemlab::live {
namespace {

Expected<void> placeField(Value& form, const std::string& name, std::string text) {
    const auto refuse = [&name](std::string_view cause) {
        return fail(fmt::format("the field '{}' {}.", shortened(name, 40), cause));
    };
    std::string_view rest = std::string_view(name).substr(std::min(name.find('['), name.size()));
    if (rest.size() == name.size()) {
        return refuse("has no name");
    }
    Value* slot = &form.mutableArray().slot(name.substr(0, name.size() - rest.size()));
    for (int depth = 2; !rest.empty(); ++depth) {
        const std::size_t close = rest.find(']');
        if (!rest.starts_with('[') || close == std::string_view::npos) {
            return refuse("has brackets that do not match");
        }
        if (depth > maxJsonDepth) {
            return refuse(fmt::format("nests deeper than {} levels", maxJsonDepth));
        }
        if (slot->isString()) {
            return refuse("is given twice");
        }
        if (slot->isNull()) {
            *slot = Array();
        }
        Array& members = slot->mutableArray();
        if (close == 1 && !members.append({})) {
            return refuse("has no next index");
        }
        const Value key = close == 1 ? members.entry(members.size() - 1).key : rest.substr(1, close - 1);
        slot = &members.slot(key);
        rest.remove_prefix(close + 1);
    }
    if (!slot->isNull()) {
        return refuse("is given twice");
    }
    *slot = std::move(text);
    return {};
}

// A form cannot tell a list from a map, so both are written as objects.
void appendSorted(std::string& json, const Value& value) {
    if (!value.isArray()) {
        json += writeJson(value);
        return;
    }
    std::vector<std::pair<std::string, const Value*>> members;
    members.reserve(value.asArray().size());
    for (const auto& [key, member] : value.asArray()) {
        members.emplace_back(keyText(key), &member);
    }
    std::ranges::sort(members);
    json += '{';
    for (const auto& [name, member] : members) {
        json.append(json.ends_with('{') ? "" : ",").append(writeJson(name)).append(":");
        appendSorted(json, *member);
    }
    json += '}';
}

} // namespace

bool isUtf8(std::string_view bytes) {
    return QUtf8StringView(bytes.data(), std::ssize(bytes)).isValidUtf8();
}

Expected<std::string> percentDecoded(std::string_view text, bool form) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%') {
            decoded += form && text[at] == '+' ? ' ' : text[at];
            continue;
        }
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned char byte = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() !=
            2) {
            return fail("a % must be followed by two hexadecimal digits; write % itself as %25.");
        }
        decoded += static_cast<char>(byte);
        at += 2;
    }
    return decoded;
}

Expected<Value> parseForm(std::string_view text) {
    Value form = Array();
    for (std::size_t fields = 1; !text.empty(); ++fields) {
        if (fields > maxFormFields) {
            return fail(fmt::format("a form may have at most {} fields.", maxFormFields));
        }
        const std::string_view field = text.substr(0, text.find('&'));
        text.remove_prefix(std::min(field.size() + 1, text.size()));
        if (field.empty()) {
            continue;
        }
        const std::size_t equals = std::min(field.find('='), field.size());
        const auto name = percentDecoded(field.substr(0, equals), true);
        auto value = percentDecoded(field.substr(std::min(equals + 1, field.size())), true);
        if (!name || !value) {
            return fail(name ? value.error() : name.error());
        }
        if (!isUtf8(*name) || !isUtf8(*value)) {
            return fail("form fields must be UTF-8.");
        }
        if (const auto placed = placeField(form, *name, std::move(*value)); !placed) {
            return fail(placed.error());
        }
    }
    return form;
}

Expected<Request> makeFormRequest(std::string account, std::string method, std::string path,
                                  std::optional<std::string> key, std::string rawBody) {
    if (trimmed(rawBody).starts_with('{')) {
        return fail("this API takes form fields, such as amount=5000&currency=usd. JSON goes to /api/v1.");
    }
    auto body = parseForm(trimmed(rawBody));
    if (!body) {
        return fail(body.error());
    }
    if (const auto amount = parseInteger(textOf(*body, "amount"))) {
        body->mutableArray().set("amount", *amount);
    }
    std::string canonical;
    appendSorted(canonical, *body);
    std::string endpoint = method + " " + path;
    return Request{std::move(account), std::move(method),  std::move(path),  std::move(endpoint),
                   std::move(key),     std::move(rawBody), std::move(*body), std::move(canonical)};
}

std::string keyText(const Value& key) {
    return key.isInt() ? std::to_string(key.asInt()) : key.asString();
}

std::string textOf(const Value& array, std::string_view name) {
    const Value& member = array[name];
    return member.isString() ? member.asString() : "";
}

} // namespace idemlab::live
