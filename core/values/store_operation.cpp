#include "core/values/store_operation.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

/// The conversions on which PostgreSQL, MariaDB and SQLite all agree; any other is refused.
Expected<Value> toColumnType(const Value& value, const Column& column) {
    const bool isText = column.type == ColumnType::Text;
    if (value.isNull() || (isText ? value.isString() : value.isInt())) {
        return value;
    }
    if (value.isInt()) {
        return Value(std::to_string(value.asInt()));
    }
    if (value.isBool() && !isText) {
        return Value(value.asBool() ? 1 : 0);
    }
    if (const auto number = value.isString() ? parseInteger(value.asString()) : std::nullopt) {
        return Value(*number);
    }
    constexpr std::array kinds{"null", "a bool", "an int", "a float", "this string", "an array", "an object"};
    return fail(fmt::format("the '{}' column '{}' cannot hold {}. {}", nameOf(column.type), column.name,
                            kinds[static_cast<std::size_t>(value.type())],
                            isText ? "Pass a string, such as one from json_encode()" : "Pass an int"));
}

} // namespace

Expected<std::vector<Cell>> bindCells(const Table& table, const Array& map) {
    std::vector<Cell> cells;
    cells.reserve(map.size());
    for (const auto& [key, value] : map) {
        const auto column = key.isString() ? findColumn(table, key.asString())
                                           : fail("each value needs a column name: write ['key' => $value]");
        if (!column) {
            return fail(column.error());
        }
        auto cell = toColumnType(value, table.columns[*column]);
        if (!cell) {
            return fail(cell.error());
        }
        cells.push_back({*column, std::move(*cell)});
    }
    std::ranges::sort(cells, {}, &Cell::column);
    return cells;
}

bool matches(const Row& row, const std::vector<Cell>& where) {
    return std::ranges::all_of(where, [&](const Cell& cell) { return row[cell.column] == cell.value; });
}

} // namespace idemlab
