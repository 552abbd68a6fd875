#pragma once

#include "core/values/names.h"
#include "core/values/sql.h"

namespace idemlab {

enum class DatabaseKind {
    Postgres,
    PostgresRepeatableRead,
    PostgresSerializable,
    MariaDb,
    MariaDbReadCommitted,
    Sqlite
};

template <>
struct Names<DatabaseKind> {
    static constexpr std::string_view noun = "database";
    static constexpr std::array<std::string_view, 6> all{
        "postgres", "postgres-repeatable-read", "postgres-serializable",
        "mariadb",  "mariadb-read-committed",   "sqlite"};
};

/// Such as "PostgreSQL, read committed".
[[nodiscard]] std::string_view titleOf(DatabaseKind kind);
[[nodiscard]] SqlDialect dialectOf(DatabaseKind kind);

enum class StoreHealth { Up, ReadOnly, Down };

template <>
struct Names<StoreHealth> {
    static constexpr std::string_view noun = "store state";
    static constexpr std::array<std::string_view, 3> all{"up", "read-only", "down"};
};

} // namespace idemlab
