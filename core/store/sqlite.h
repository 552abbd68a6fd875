#pragma once

#include "core/values/files.h"
#include "core/values/store_operation.h"

#include <span>
#include <stdexcept>

namespace idemlab::live {

/// What SQLite said. It never holds a bound value.
class SqlError : public std::runtime_error {
public:
    SqlError(int code, const std::string& message) : std::runtime_error(message), code_(code) {}

    [[nodiscard]] bool isBusy() const;
    /// Whether only the one statement failed, so that a transaction around it can go on.
    [[nodiscard]] bool sparesTransaction() const;
    [[nodiscard]] StoreFailure failure() const;

private:
    int code_;
};

struct SqliteSizes {
    int cacheKiB = 0;
    int logPages = 1000; // how long the write-ahead log grows before it is copied into the database
};

/// One connection in WAL mode with full sync. It never waits for a lock, and throws SqlError.
/// Statements are prepared once. A string is bytes, and comes back exactly as it went in.
class Sqlite {
public:
    Sqlite(const Path& file, SqliteSizes sizes);
    Sqlite(const Sqlite&) = delete;
    Sqlite& operator=(const Sqlite&) = delete;
    ~Sqlite();

    [[nodiscard]] std::vector<Row> select(std::string_view sql, std::span<const Value> parameters);
    [[nodiscard]] std::vector<Row> select(std::string_view sql, std::initializer_list<Value> parameters = {});
    /// Gives the number of rows that an INSERT, UPDATE or DELETE wrote.
    std::int64_t execute(std::string_view sql, std::span<const Value> parameters);
    std::int64_t execute(std::string_view sql, std::initializer_list<Value> parameters = {});
    /// Does nothing if SQLite has already rolled back.
    void rollBack() noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace idemlab::live
