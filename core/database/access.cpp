#include "core/database/access.h"

#include <algorithm>

namespace idemlab::db {
namespace {

bool pinsOneRow(const Index& index, const Row& prefix) {
    return index.unique && prefix.size() == index.columns.size() &&
           std::ranges::none_of(prefix, &Value::isNull);
}

} // namespace

std::strong_ordering Access::compare(const Row& row) const {
    for (std::size_t i = 0; i < prefix.size(); ++i) {
        if (const auto order = compareCells(row[columns[i]], prefix[i]); order != 0) {
            return order;
        }
    }
    return std::strong_ordering::equal;
}

Access planAccess(const Schema& schema, const StoreOperation& operation) {
    const std::vector<Index>& indexes = schema.tables[operation.table].indexes;
    Access best{operation.table};
    for (std::size_t i = 0; i < indexes.size() && !best.unique; ++i) {
        Row prefix;
        for (const std::size_t column : indexes[i].columns) {
            const auto cell = std::ranges::find(operation.where, column, &Cell::column);
            if (cell == operation.where.end()) {
                break;
            }
            prefix.push_back(cell->value);
        }
        const bool unique = pinsOneRow(indexes[i], prefix);
        if (unique || prefix.size() > best.prefix.size()) {
            best = {operation.table, i, indexes[i].columns, std::move(prefix), unique};
        }
    }
    return best;
}

Access accessByKey(const Schema& schema, std::size_t table, IndexId index, const Row& row) {
    if (!index) {
        return {table};
    }
    const Index& definition = schema.tables[table].indexes[*index];
    Row key = keyOf(definition.columns, row);
    const bool unique = pinsOneRow(definition, key);
    return {table, index, definition.columns, std::move(key), unique};
}

Row keyOf(std::span<const std::size_t> columns, const Row& row) {
    Row key;
    key.reserve(columns.size());
    for (const std::size_t column : columns) {
        key.push_back(row[column]);
    }
    return key;
}

std::strong_ordering compareCells(const Value& left, const Value& right) {
    if (left.type() != right.type() || left.isNull()) {
        return left.type() <=> right.type();
    }
    return left.isInt() ? left.asInt() <=> right.asInt() : left.asString() <=> right.asString();
}

} // namespace idemlab::db
