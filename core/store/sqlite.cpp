#include "core/store/sqlite.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>
#include <QVariant>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace idemlab::live {
namespace {

constexpr int sqliteBusy = 5;
constexpr int sqliteTooBig = 18;
constexpr int sqliteConstraint = 19;
constexpr int sqliteBusySnapshot = 517;
constexpr std::size_t maxPreparedStatements = 256;

int primaryCode(int code) {
    return code & 0xFF;
}

[[noreturn]] void throwSqlError(const QSqlError& error) {
    const QString message = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    throw SqlError(error.nativeErrorCode().toInt(), message.toStdString());
}

// Text reaches SQLite as UTF-16, which would mend invalid UTF-8 and drop a byte-order mark. So only ASCII
// goes as text, and the rest as a blob. Equal strings take the same way, and so still compare equal.
QVariant toVariant(const Value& value) {
    if (!value.isString()) {
        return value.isInt() ? QVariant(qlonglong{value.asInt()}) : QVariant();
    }
    const std::string& bytes = value.asString();
    if (std::ranges::all_of(bytes, [](unsigned char c) { return c > 0 && c < 0x80; })) {
        return QString::fromLatin1(bytes.data(), std::ssize(bytes));
    }
    return QByteArray::fromStdString(bytes);
}

Value fromVariant(const QVariant& variant) {
    if (variant.isNull()) {
        return {};
    }
    switch (variant.typeId()) {
    case QMetaType::LongLong: return static_cast<std::int64_t>(variant.toLongLong());
    case QMetaType::QString: return variant.toString().toStdString();
    default: return variant.toByteArray().toStdString();
    }
}

} // namespace

bool SqlError::isBusy() const {
    return primaryCode(code_) == sqliteBusy;
}

bool SqlError::sparesTransaction() const {
    return isBusy() || primaryCode(code_) == sqliteConstraint || primaryCode(code_) == sqliteTooBig;
}

StoreFailure SqlError::failure() const {
    const std::string code = std::to_string(code_);
    if (isBusy()) {
        return {StoreFailureKind::TransactionConflict, code,
                code_ == sqliteBusySnapshot ? "snapshot is out of date" : "database is busy"};
    }
    if (primaryCode(code_) == sqliteConstraint) {
        return {StoreFailureKind::UniqueViolation, code, "duplicate key"};
    }
    return {sparesTransaction() ? StoreFailureKind::Other : StoreFailureKind::Unavailable, code, what()};
}

struct Sqlite::State {
    struct Prepared {
        QSqlQuery query;
        int columns = -1;
        std::vector<Value> bound;
    };

    QString name = QUuid::createUuid().toString();
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", name);
    std::map<std::string, Prepared, std::less<>> statements;

    ~State() {
        statements.clear();
        database = {};
        QSqlDatabase::removeDatabase(name);
    }

    Prepared& prepare(std::string_view sql) {
        if (const auto known = statements.find(sql); known != statements.end()) {
            return known->second;
        }
        if (statements.size() >= maxPreparedStatements) {
            statements.clear();
        }
        QSqlQuery query(database);
        query.setForwardOnly(true);
        if (!query.prepare(QString::fromUtf8(sql.data(), std::ssize(sql)))) {
            throwSqlError(query.lastError());
        }
        return statements.emplace(sql, Prepared{std::move(query)}).first->second;
    }

    Prepared& run(std::string_view sql, std::span<const Value> parameters) {
        Prepared& prepared = prepare(sql);
        // Binding is slow in Qt SQL, and about half of a statement's values are those of its last run.
        const bool isFirstRun = prepared.bound.empty();
        prepared.bound.resize(parameters.size());
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (isFirstRun || prepared.bound[i] != parameters[i]) {
                prepared.bound[i] = parameters[i];
                prepared.query.bindValue(static_cast<int>(i), toVariant(parameters[i]));
            }
        }
        if (!prepared.query.exec()) {
            // Qt would report the same error again from the statement's next reset.
            const QSqlError error = prepared.query.lastError();
            prepared.query.finish();
            throwSqlError(error);
        }
        return prepared;
    }
};

Sqlite::Sqlite(const Path& file, SqliteSizes sizes) : state_(std::make_unique<State>()) {
    state_->database.setDatabaseName(QString::fromStdString(pathText(file)));
    state_->database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=1000");
    if (!state_->database.open()) {
        throwSqlError(state_->database.lastError());
    }
    const std::string cache = fmt::format("cache_size = -{}", sizes.cacheKiB);
    const std::string log = fmt::format("wal_autocheckpoint = {}", sizes.logPages);
    for (const std::string_view pragma :
         {"journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "temp_store = MEMORY",
          "journal_size_limit = 100000000", cache.c_str(), log.c_str(), "busy_timeout = 0"}) {
        std::ignore = select(fmt::format("PRAGMA {}", pragma));
    }
    state_->statements.clear();
}

Sqlite::~Sqlite() = default;

std::vector<Row> Sqlite::select(std::string_view sql, std::span<const Value> parameters) {
    auto& [query, columns, bound] = state_->run(sql, parameters);
    std::vector<Row> rows;
    while (query.next()) {
        if (columns < 0) {
            columns = query.record().count();
        }
        Row& row = rows.emplace_back();
        row.reserve(static_cast<std::size_t>(columns));
        for (int i = 0; i < columns; ++i) {
            row.push_back(fromVariant(query.value(i)));
        }
    }
    if (const QSqlError error = query.lastError(); error.isValid()) {
        throwSqlError(error);
    }
    return rows;
}

std::vector<Row> Sqlite::select(std::string_view sql, std::initializer_list<Value> parameters) {
    return select(sql, std::span(parameters));
}

std::int64_t Sqlite::execute(std::string_view sql, std::span<const Value> parameters) {
    return state_->run(sql, parameters).query.numRowsAffected();
}

std::int64_t Sqlite::execute(std::string_view sql, std::initializer_list<Value> parameters) {
    return execute(sql, std::span(parameters));
}

void Sqlite::rollBack() noexcept {
    QSqlQuery(state_->database).exec("ROLLBACK");
}

} // namespace idemlab::live
