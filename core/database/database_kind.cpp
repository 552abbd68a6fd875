#include "core/database/database_kind.h"

namespace idemlab {

std::string_view titleOf(DatabaseKind kind) {
    constexpr std::array<std::string_view, 6> titles{
        "PostgreSQL, read committed", "PostgreSQL, repeatable read", "PostgreSQL, serializable",
        "MariaDB, repeatable read",   "MariaDB, read committed",     "SQLite"};
    return titles[static_cast<std::size_t>(kind)];
}

SqlDialect dialectOf(DatabaseKind kind) {
    if (kind == DatabaseKind::Sqlite) {
        return SqlDialect::Sqlite;
    }
    return kind <= DatabaseKind::PostgresSerializable ? SqlDialect::Postgres : SqlDialect::MariaDb;
}

} // namespace idemlab
