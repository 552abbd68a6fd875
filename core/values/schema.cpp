#include "core/values/schema.h"

#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

constexpr std::size_t maxTables = 32;
constexpr std::size_t maxColumns = 64;
constexpr std::size_t maxNameLength = 48;

template <typename Named>
Expected<std::size_t> findNamed(const std::vector<Named>& all, std::string_view name,
                                std::string_view absent) {
    const auto found = std::ranges::find(all, name, &Named::name);
    if (found != all.end()) {
        return static_cast<std::size_t>(found - all.begin());
    }
    std::vector<std::string> known;
    std::ranges::transform(all, std::back_inserter(known), &Named::name);
    return fail(fmt::format("{} '{}'. {}", absent, shortened(name, 60), suggestion(name, known)));
}

template <typename Named>
Expected<std::string> readNewName(const Value& key, const std::vector<Named>& taken, std::string_view noun) {
    std::string name = key.isString() ? key.asString() : "";
    const std::string lower = lowerCase(name);
    if (name.empty() || name.size() > maxNameLength || name.front() <= '9' ||
        lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        return fail(
            fmt::format("{} is not a {} name. Write 'name' => ..., with up to {} letters, digits and _",
                        shortened(writeJson(key), 60), noun, maxNameLength));
    }
    if (lower.starts_with("_idemlab") || lower.starts_with("sqlite_")) {
        return fail(fmt::format("the {} name '{}' is reserved. Choose another", noun, name));
    }
    if (std::ranges::any_of(taken, [&](const Named& other) { return lowerCase(other.name) == lower; })) {
        return fail(fmt::format("two {}s are named '{}' but for letter case, which SQL ignores", noun, name));
    }
    return name;
}

Expected<void> readColumns(Table& table, const Value& columns) {
    if (!columns.isArray() || columns.asArray().empty() || columns.asArray().size() > maxColumns) {
        return fail(fmt::format("'columns' must map 1 to {} names to 'text' or 'int'", maxColumns));
    }
    for (const auto& [key, typeName] : columns.asArray()) {
        const auto name = readNewName(key, table.columns, "column");
        const auto type =
            parseName<ColumnType>(typeName.isString() ? typeName.asString() : writeJson(typeName));
        if (!name || !type) {
            return fail(name ? type.error() : name.error());
        }
        table.columns.push_back({*name, *type});
    }
    return {};
}

Expected<void> readIndex(Table& table, const Value& names, bool unique) {
    if (names.isNull()) {
        return {};
    }
    Index index{.columns = {}, .unique = unique};
    const Array alone{{0, names}};
    for (const auto& [position, name] : names.isArray() ? names.asArray() : alone) {
        if (!name.isString()) {
            return fail("an index is one list of column names, such as ['account', 'key']");
        }
        const auto column = findColumn(table, name.asString());
        if (!column) {
            return fail(column.error());
        }
        if (std::ranges::count(index.columns, *column) > 0) {
            return fail(fmt::format("an index names '{}' twice", name.asString()));
        }
        index.columns.push_back(*column);
    }
    if (!index.columns.empty()) {
        table.indexes.push_back(std::move(index));
    }
    return {};
}

Expected<void> readExpiry(Table& table, const Value& name) {
    if (name.isNull()) {
        return {};
    }
    const auto column = findColumn(table, name.isString() ? name.asString() : writeJson(name));
    if (!column || table.columns[*column].type != ColumnType::Int) {
        return fail(column ? "'expires' must name an 'int' column" : column.error().message);
    }
    table.expires = *column;
    return {};
}

Expected<void> readTable(Table& table, const Value& definition) {
    if (!definition.isArray()) {
        return fail("a table is an array, such as ['columns' => ['key' => 'text']]");
    }
    const std::vector<std::string> fields{"columns", "unique", "index", "expires"};
    for (const auto& [key, unused] : definition.asArray()) {
        const std::string field = key.isString() ? key.asString() : writeJson(key);
        if (std::ranges::count(fields, field) == 0) {
            return fail(
                fmt::format("unknown field '{}'. {}", shortened(field, 60), suggestion(field, fields)));
        }
    }
    return readColumns(table, definition["columns"])
        .and_then([&] { return readIndex(table, definition["unique"], true); })
        .and_then([&] { return readIndex(table, definition["index"], false); })
        .and_then([&] { return readExpiry(table, definition["expires"]); });
}

} // namespace

Expected<Schema> readSchema(const Value& definition) {
    if (!definition.isArray() || definition.asArray().size() > maxTables) {
        return fail(fmt::format("schema() must return an array of at most {} tables", maxTables));
    }
    Schema schema;
    for (const auto& [key, tableDefinition] : definition.asArray()) {
        const auto name = readNewName(key, schema.tables, "table");
        if (!name) {
            return fail(name.error());
        }
        schema.tables.push_back({.name = *name});
        if (const auto read = readTable(schema.tables.back(), tableDefinition); !read) {
            return fail(fmt::format("in table '{}': {}", *name, read.error().message));
        }
    }
    return schema;
}

Expected<std::size_t> findTable(const Schema& schema, std::string_view name) {
    return findNamed(schema.tables, name, "schema() has no table");
}

Expected<std::size_t> findColumn(const Table& table, std::string_view name) {
    return findNamed(table.columns, name, "the table has no column");
}

} // namespace idemlab
