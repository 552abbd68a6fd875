#pragma once

#include "core/values/store_operation.h"

namespace idemlab {

enum class SqlDialect { Postgres, MariaDb, Sqlite };

/// A statement with a ? for each of its parameters.
struct BoundSql {
    std::string text;
    std::vector<Value> parameters;
};

[[nodiscard]] BoundSql boundSql(const Schema& schema, const StoreOperation& operation, SqlDialect dialect);

/// The statement with its values written in, for people to read. Never execute it.
[[nodiscard]] std::string displaySql(const Schema& schema, const StoreOperation& operation,
                                     SqlDialect dialect);

[[nodiscard]] std::string quotedName(std::string_view name, SqlDialect dialect);

} // namespace idemlab
