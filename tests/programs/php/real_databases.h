#pragma once

#include "core/database/database_kind.h"
#include "tests/programs/php/child_process.h"

#include <QTemporaryDir>

#include <optional>

namespace idemlab::testing {

inline constexpr std::array realDatabaseKinds{DatabaseKind::Postgres, DatabaseKind::MariaDb,
                                              DatabaseKind::Sqlite};

/// Debian's PostgreSQL and MariaDB, on sockets in a scratch folder, with no network.
class RealDatabases {
public:
    RealDatabases();
    ~RealDatabases();
    RealDatabases(const RealDatabases&) = delete;
    RealDatabases& operator=(const RealDatabases&) = delete;

    /// The variables that point an exported app at a new, empty database.
    [[nodiscard]] QStringList create(DatabaseKind kind);

private:
    void startPostgres();
    void startMariaDb();

    QTemporaryDir folder_;
    std::optional<ChildProcess> postgres_;
    std::optional<ChildProcess> mariaDb_;
    int created_ = 0;
};

/// Runs one statement with the variables from create(), and gives its rows as JSON.
QByteArray querySql(const QStringList& database, const QString& sql);

} // namespace idemlab::testing
