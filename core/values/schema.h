#pragma once

#include "core/values/error.h"
#include "core/values/names.h"
#include "core/values/value.h"

#include <optional>

namespace idemlab {

enum class ColumnType { Text, Int };

template <>
struct Names<ColumnType> {
    static constexpr std::string_view noun = "column type";
    static constexpr std::array<std::string_view, 2> all{"text", "int"};
};

struct Column {
    std::string name;
    ColumnType type = ColumnType::Text;
    bool operator==(const Column&) const = default;
};

struct Index {
    std::vector<std::size_t> columns;
    bool unique = false;
    bool operator==(const Index&) const = default;
};

struct Table {
    std::string name;
    std::vector<Column> columns;
    std::vector<Index> indexes;         // the unique one first
    std::optional<std::size_t> expires; // the sweeper deletes a row once the clock is past this column
    bool operator==(const Table&) const = default;
};

/// One cell for each column: null, an int or a string.
using Row = std::vector<Value>;

struct Schema {
    std::vector<Table> tables;
    bool operator==(const Schema&) const = default;
};

/// Reads what a design's schema() returned. Every name is a plain identifier, so it is safe in SQL.
[[nodiscard]] Expected<Schema> readSchema(const Value& definition);

[[nodiscard]] Expected<std::size_t> findTable(const Schema& schema, std::string_view name);
[[nodiscard]] Expected<std::size_t> findColumn(const Table& table, std::string_view name);

} // namespace idemlab
