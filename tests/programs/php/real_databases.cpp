#include "tests/programs/php/real_databases.h"

#include <QDir>

#include <unistd.h>

#include <csignal>

namespace idemlab::testing {

RealDatabases::RealDatabases() {
    QFile::setPermissions(folder_.path(), QFile::permissions(folder_.path()) | QFile::ExeOther);
    startPostgres();
    startMariaDb();
}

RealDatabases::~RealDatabases() {
    // Unlike SIGKILL, this lets PostgreSQL free its shared memory.
    postgres_->stop(SIGQUIT);
}

void RealDatabases::startPostgres() {
    const QString home = folder_.filePath("postgres");
    const QDir versions("/usr/lib/postgresql");
    const QString programs =
        versions.filePath(versions.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0)) + "/bin/";
    QDir().mkdir(home);
    // PostgreSQL refuses to run as root.
    QStringList asUser{"setpriv", "--pdeathsig=QUIT"};
    if (::geteuid() == 0) {
        outputOf({"chown", "postgres", home});
        asUser += {"--reuid=postgres", "--regid=postgres", "--clear-groups"};
    }
    outputOf(asUser + QStringList{programs + "initdb", "--no-sync", "--auth=trust", "--username=idemlab",
                                  "--encoding=UTF8", "--locale=C", "-D", home});
    postgres_.emplace(asUser + QStringList{programs + "postgres", "-D", home, "-k", home, "-c",
                                           "listen_addresses=", "-c", "fsync=off", "-c",
                                           "log_min_messages=log"});
    postgres_->awaitLine("ready to accept connections");
}

void RealDatabases::startMariaDb() {
    const QString home = folder_.filePath("mariadb");
    QStringList options{"--no-defaults", "--datadir=" + home, "--tmpdir=" + folder_.path(),
                        "--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"};
    if (::geteuid() == 0) {
        options += "--user=root";
    }
    outputOf(QStringList{"mariadb-install-db"} + options +
             QStringList{"--auth-root-authentication-method=normal", "--skip-test-db"});
    mariaDb_.emplace(QStringList{"setpriv", "--pdeathsig=KILL", "/usr/sbin/mariadbd"} + options +
                     QStringList{"--skip-networking", "--socket=" + home + "/socket"});
    mariaDb_->awaitLine("ready for connections");
}

QStringList RealDatabases::create(DatabaseKind kind) {
    const QString name = "test" + QString::number(++created_);
    if (kind == DatabaseKind::Sqlite) {
        return {"DATABASE_DSN=sqlite:" + folder_.filePath(name)};
    }
    const bool isPostgres = dialectOf(kind) == SqlDialect::Postgres;
    const auto variables = [&](const QString& database) {
        const QString server = isPostgres ? "pgsql:host=" + folder_.filePath("postgres")
                                          : "mysql:unix_socket=" + folder_.filePath("mariadb/socket");
        return QStringList{"DATABASE_DSN=" + server + ";dbname=" + database,
                           isPostgres ? "DATABASE_USER=idemlab" : "DATABASE_USER=root"};
    };
    querySql(variables(isPostgres ? "postgres" : "mysql"), "CREATE DATABASE " + name);
    const std::string_view isolation =
        nameOf(kind).substr(std::min(nameOf(kind).find('-'), nameOf(kind).size() - 1) + 1);
    return variables(name) << "DATABASE_ISOLATION=" + QString::fromStdString(std::string(isolation));
}

QByteArray querySql(const QStringList& database, const QString& sql) {
    return outputOf({"php", "-r",
                     "$pdo = new PDO(getenv('DATABASE_DSN'), getenv('DATABASE_USER') ?: null);"
                     "echo json_encode($pdo->query($argv[1])->fetchAll(PDO::FETCH_NUM));",
                     sql},
                    database);
}

} // namespace idemlab::testing
