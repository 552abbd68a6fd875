#include "core/course/workbook/workbook_file.h"

#include "core/course/workbook/workbook.h"

#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

#include <fmt/format.h>

namespace idemlab::course {
namespace {

constexpr int workbookApplicationId = 0x69646C77; // "idlw"
constexpr auto lockWait = "QSQLITE_BUSY_TIMEOUT=1000";

constexpr std::array workbookTables{
    "CREATE TABLE IF NOT EXISTS tasks (task TEXT PRIMARY KEY, done INTEGER NOT NULL, "
    "solution_shown INTEGER NOT NULL, revision INTEGER NOT NULL, scenario TEXT, blocks TEXT, picks TEXT, "
    "answer TEXT)",
    "CREATE TABLE IF NOT EXISTS attempts (id INTEGER PRIMARY KEY, task TEXT NOT NULL, time INTEGER NOT NULL, "
    "occasion TEXT NOT NULL, scenario TEXT, blocks TEXT, picks TEXT, answer TEXT)",
    "CREATE INDEX IF NOT EXISTS attempts_of_task ON attempts (task)",
    "CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, text TEXT)",
};

} // namespace

WorkbookFile::WorkbookFile(Path path, const QString& options)
    : path_(std::move(path)),
      database_(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())) {
    database_.setDatabaseName(path_.empty() ? ":memory:" : QString::fromStdString(pathText(path_)));
    database_.setConnectOptions(options);
    database_.open();
}

WorkbookFile::~WorkbookFile() {
    const QString name = database_.connectionName();
    database_ = {};
    QSqlDatabase::removeDatabase(name);
}

std::optional<Error> WorkbookFile::findObjection(const Path& path) {
    if (std::error_code absent; !std::filesystem::exists(path, absent)) {
        return std::nullopt;
    }
    WorkbookFile file(path, QString(lockWait) + ";QSQLITE_OPEN_READONLY");
    const auto facts =
        file.query("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master), "
                   "quick_check FROM pragma_application_id, pragma_user_version, pragma_quick_check");
    const auto objection = [&](const std::string& why) { return Error{why, pathText(path)}; };
    if (!facts || facts->empty() || facts->front()[3] != "ok") {
        return file.wasBusy_ ? std::nullopt
                             : std::optional(objection("this workbook is damaged or cannot be read"));
    }
    const QVariantList& row = facts->front();
    if (row[0].toInt() != workbookApplicationId && row[2].toInt() > 0) {
        return objection("this is a database, but not a workbook");
    }
    if (row[1].toInt() > workbookFormat) {
        return objection(fmt::format("this workbook has format {}, from a newer idemlab", row[1].toInt()));
    }
    return std::nullopt;
}

Expected<std::unique_ptr<WorkbookFile>> WorkbookFile::open(const Path& path) {
    auto file = std::make_unique<WorkbookFile>(path, lockWait);
    // With a write-ahead log, a save survives a kill without waiting for the disk. Of two programs that
    // switch to it at once, one may be refused, and finds it done.
    std::ignore = file->run("PRAGMA journal_mode = WAL");
    return file->run("PRAGMA synchronous = NORMAL")
        .and_then([&] { return file->inTransaction([&] { return file->createTables(); }); })
        .map([&] { return std::move(file); });
}

Expected<void> WorkbookFile::createTables() {
    Expected<void> made = run(QString("PRAGMA application_id = %1").arg(workbookApplicationId));
    for (const char* const table : workbookTables) {
        made = made.and_then([&] { return run(table); });
    }
    return made.and_then([&] { return run(QString("PRAGMA user_version = %1").arg(workbookFormat)); });
}

Expected<SqlRows> WorkbookFile::query(const QString& sql, const QVariantList& values) {
    if (!database_.isOpen()) {
        return fail("cannot open the workbook", pathText(path_));
    }
    QSqlQuery query(database_);
    query.setForwardOnly(true);
    SqlRows rows;
    if (query.prepare(sql)) {
        for (const QVariant& value : values) {
            query.addBindValue(value);
        }
        for (query.exec(); query.isActive() && query.next();) {
            QVariantList& row = rows.emplace_back();
            for (int column = 0; column < query.record().count(); ++column) {
                row.append(query.value(column));
            }
        }
    }
    wasBusy_ = query.lastError().nativeErrorCode() == "5";
    if (query.lastError().isValid()) {
        return fail("cannot use the workbook: " + query.lastError().databaseText().toStdString(),
                    pathText(path_));
    }
    return rows;
}

Expected<void> WorkbookFile::run(const QString& sql, const QVariantList& values) {
    return query(sql, values).map([](const SqlRows&) {});
}

Expected<void> WorkbookFile::inTransaction(const std::function<Expected<void>()>& work) {
    Expected<void> outcome = run("BEGIN IMMEDIATE").and_then(work).and_then([&] { return run("COMMIT"); });
    if (!outcome) {
        std::ignore = run("ROLLBACK");
    }
    return outcome;
}

} // namespace idemlab::course
