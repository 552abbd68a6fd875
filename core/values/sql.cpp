#include "core/values/sql.h"

#include <functional>

namespace idemlab {
namespace {

class SqlWriter {
public:
    using WriteValue = std::function<std::string(const Value&)>;

    SqlWriter(const Schema& schema, const StoreOperation& operation, SqlDialect dialect,
              WriteValue writeValue)
        : schema_(schema), operation_(operation), dialect_(dialect), writeValue_(std::move(writeValue)) {}

    [[nodiscard]] std::string statement() const {
        switch (operation_.verb) {
        case Verb::Begin: return "BEGIN";
        case Verb::Commit: return "COMMIT";
        case Verb::Rollback: return "ROLLBACK";
        case Verb::Find: return select();
        case Verb::FindForUpdate: return select() + (dialect_ == SqlDialect::Sqlite ? "" : " FOR UPDATE");
        case Verb::Insert: return "INSERT " + into();
        case Verb::InsertOrIgnore: return insertOrIgnore();
        case Verb::Update: return update();
        case Verb::Delete: return "DELETE FROM " + table() + where();
        }
        return {};
    }

private:
    [[nodiscard]] std::string table() const {
        return quotedName(schema_.tables[operation_.table].name, dialect_);
    }

    [[nodiscard]] std::string column(std::size_t position) const {
        return quotedName(schema_.tables[operation_.table].columns[position].name, dialect_);
    }

    [[nodiscard]] std::string select() const { return "SELECT * FROM " + table() + where(); }

    [[nodiscard]] std::string where() const {
        std::string sql;
        for (const Cell& cell : operation_.where) {
            sql += (sql.empty() ? " WHERE " : " AND ") + column(cell.column);
            sql += cell.value.isNull() ? " IS NULL" : " = " + writeValue_(cell.value);
        }
        return sql;
    }

    [[nodiscard]] std::string into() const {
        std::string names;
        std::string values;
        for (const Cell& cell : operation_.values) {
            names += (names.empty() ? "" : ", ") + column(cell.column);
            values += (values.empty() ? "" : ", ") + writeValue_(cell.value);
        }
        const bool isEmpty = names.empty();
        return "INTO " + table() + " (" + (isEmpty ? column(0) : names) + ") VALUES (" +
               (isEmpty ? "NULL" : values) + ")";
    }

    [[nodiscard]] std::string insertOrIgnore() const {
        switch (dialect_) {
        case SqlDialect::Postgres: return "INSERT " + into() + " ON CONFLICT DO NOTHING";
        case SqlDialect::MariaDb: return "INSERT IGNORE " + into();
        case SqlDialect::Sqlite: return "INSERT OR IGNORE " + into();
        }
        return {};
    }

    [[nodiscard]] std::string update() const {
        std::string set;
        for (const Cell& cell : operation_.values) {
            set += (set.empty() ? "" : ", ") + column(cell.column) + " = " + writeValue_(cell.value);
        }
        return "UPDATE " + table() + " SET " + (set.empty() ? column(0) + " = " + column(0) : set) + where();
    }

    const Schema& schema_;
    const StoreOperation& operation_;
    SqlDialect dialect_;
    WriteValue writeValue_;
};

std::string sqlLiteral(const Value& value) {
    if (!value.isString()) {
        return value.isInt() ? std::to_string(value.asInt()) : "NULL";
    }
    std::string literal = "'";
    for (const char c : shortened(value.asString(), 200)) {
        literal.append(c == '\'' ? 2 : 1, c);
    }
    return literal + "'";
}

} // namespace

BoundSql boundSql(const Schema& schema, const StoreOperation& operation, SqlDialect dialect) {
    BoundSql bound;
    bound.text = SqlWriter(schema, operation, dialect, [&](const Value& value) {
                     bound.parameters.push_back(value);
                     return "?";
                 }).statement();
    return bound;
}

std::string displaySql(const Schema& schema, const StoreOperation& operation, SqlDialect dialect) {
    return SqlWriter(schema, operation, dialect, sqlLiteral).statement();
}

std::string quotedName(std::string_view name, SqlDialect dialect) {
    const char quote = dialect == SqlDialect::MariaDb ? '`' : '"';
    return quote + std::string(name) + quote;
}

} // namespace idemlab
