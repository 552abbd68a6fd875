#include "core/values/files.h"
#include "core/values/json.h"
#include "core/values/toml.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

namespace idemlab {
namespace {

constexpr int maxTomlDepth = 64;

TomlNode convertToml(const toml::node& source, const std::string& name, int depth) {
    TomlNode node{.kind = TomlNode::Kind::Scalar,
                  .name = name,
                  .line = static_cast<int>(source.source().begin.line),
                  .column = static_cast<int>(source.source().begin.column)};
    if (depth > maxTomlDepth) {
        node.reject(fmt::format("this is nested deeper than {} levels", maxTomlDepth));
    }
    if (const auto* const table = source.as_table()) {
        node.kind = TomlNode::Kind::Table;
        for (const auto& [key, member] : *table) {
            node.children.push_back(convertToml(member, std::string(key.str()), depth + 1));
        }
    } else if (const auto* const list = source.as_array()) {
        node.kind = TomlNode::Kind::List;
        for (const toml::node& item : *list) {
            node.children.push_back(convertToml(item, name, depth + 1));
        }
    } else if (source.is_string()) {
        node.scalar = source.as_string()->get();
    } else if (source.is_integer()) {
        node.scalar = source.as_integer()->get();
    } else if (source.is_boolean()) {
        node.scalar = source.as_boolean()->get();
    } else if (source.is_floating_point() && std::isfinite(source.as_floating_point()->get())) {
        node.scalar = source.as_floating_point()->get();
    } else {
        node.reject(fmt::format("'{}' cannot be a date, a time, inf or nan. Put it in quotes", name));
    }
    return node;
}

/// toml++ limits the nesting of brackets, but recurses without limit on a key such as a.a.a...
void checkDottedKeys(std::string_view text) {
    constexpr int maxDots = 2000;
    int line = 1;
    int dots = 0;
    for (const char c : text) {
        line += c == '\n' ? 1 : 0;
        dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
        if (dots > maxDots) {
            throw Error{fmt::format("this line has more than {} dots. Split it", maxDots), {}, line};
        }
    }
}

const TomlNode* findMember(const TomlNode& table, std::string_view name) {
    const auto found = std::ranges::find(
        table.children, name, [](const TomlNode& member) { return lowerCase(trimmed(member.name)); });
    return found == table.children.end() ? nullptr : &*found;
}

void checkFormat(const TomlNode& root, int newestFormat) {
    const TomlNode* const format = findMember(root, "format");
    if (format == nullptr) {
        root.reject(fmt::format("'format' is missing. Start the file with: format = {}", newestFormat));
    }
    if (const std::int64_t version = format->integer(1, INT32_MAX); version > newestFormat) {
        format->reject(
            fmt::format("format {} is newer than this idemlab, which reads up to {}. Upgrade idemlab",
                        version, newestFormat));
    }
}

} // namespace

void TomlNode::reject(const std::string& message) const {
    throw Error{message, {}, std::max(line, 1), column};
}

const std::string& TomlNode::text() const {
    if (!scalar.isString()) {
        reject(fmt::format("'{}' must be text in quotes", name));
    }
    return scalar.asString();
}

std::string TomlNode::word() const {
    return std::string(trimmed(text()));
}

std::int64_t TomlNode::integer(std::int64_t least, std::int64_t most) const {
    if (!scalar.isInt() || scalar.asInt() < least || scalar.asInt() > most) {
        reject(fmt::format("'{}' must be a whole number from {} to {}, without quotes", name, least, most));
    }
    return scalar.asInt();
}

bool TomlNode::boolean() const {
    if (!scalar.isBool()) {
        reject(fmt::format("'{}' must be true or false, without quotes", name));
    }
    return scalar.asBool();
}

std::int64_t TomlNode::duration() const {
    const auto seconds = scalar.isString() ? parseDuration(scalar.asString()) : std::nullopt;
    if (!seconds) {
        reject(fmt::format(R"('{}' must be a length of time with its unit, such as "90s", "5m" or "25h")",
                           name));
    }
    return *seconds;
}

const std::vector<TomlNode>& TomlNode::items() const {
    if (kind != Kind::List) {
        reject(fmt::format("'{}' must be a list in [ ]", name));
    }
    return children;
}

const std::vector<TomlNode>& TomlNode::members() const {
    if (kind != Kind::Table) {
        reject(fmt::format("'{}' needs a table here, such as {{ name = value }}", name));
    }
    return children;
}

std::string TomlNode::json() const {
    if (kind == Kind::Scalar) {
        return writeJson(scalar);
    }
    std::string inside;
    for (const TomlNode& child : children) {
        inside += (inside.empty() ? "" : ",") + (kind == Kind::Table ? writeJson(child.name) + ":" : "");
        inside += child.json();
    }
    return kind == Kind::Table ? "{" + inside + "}" : "[" + inside + "]";
}

TomlFields::TomlFields(const TomlNode& table, const std::vector<std::string>& known) : table_(table) {
    for (const TomlNode& member : table.members()) {
        const std::string name = lowerCase(trimmed(member.name));
        if (std::ranges::count(known, name) == 0) {
            member.reject(
                fmt::format("unknown field '{}'. {}", shortened(member.name, 60), suggestion(name, known)));
        }
        if (find(name) != &member) {
            member.reject(fmt::format("'{}' is given twice, in different letter case", name));
        }
    }
}

const TomlNode* TomlFields::find(std::string_view name) const {
    return findMember(table_, name);
}

const TomlNode& TomlFields::require(std::string_view name) const {
    const TomlNode* const member = find(name);
    if (member == nullptr) {
        table_.reject(
            fmt::format("'{}' is missing{}", name, table_.name.empty() ? "" : " in '" + table_.name + "'"));
    }
    return *member;
}

Expected<void> readToml(std::string_view text, const std::string& origin, int newestFormat,
                        const std::function<void(const TomlNode&)>& read) {
    const auto clean = decodeText(text, origin);
    if (!clean) {
        return fail(clean.error());
    }
    try {
        checkDottedKeys(*clean);
        const TomlNode root = convertToml(toml::parse(*clean), "", 0);
        checkFormat(root, newestFormat);
        read(root);
        return {};
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        return fail("invalid TOML. " + std::string(error.description()), origin, static_cast<int>(place.line),
                    static_cast<int>(place.column));
    } catch (const Error& error) {
        return fail(error.message, error.file.empty() ? origin : error.file, error.line, error.column);
    }
}

} // namespace idemlab
