#pragma once

#include "core/store/sqlite.h"

namespace idemlab::live {

struct StoredRow {
    std::int64_t id = 0;
    Row cells;
};

struct RowChange {
    std::size_t table = 0;
    std::int64_t id = 0;
    std::optional<Row> before;
    std::optional<Row> after;
};

struct StoreOutcome {
    StoreResult result;
    std::vector<RowChange> changes; // only if they were asked for, and at most maxReportedChanges
};

inline constexpr int maxReportedChanges = 100;

/// A design's tables in SQLite. Each has one more column, last, that numbers its rows by age.
class Tables {
public:
    explicit Tables(Schema schema) : schema_(std::move(schema)) {}

    [[nodiscard]] const Schema& schema() const { return schema_; }

    void create(Sqlite& connection) const;
    /// Any operation but begin, commit and rollback.
    [[nodiscard]] StoreOutcome run(Sqlite& connection, const StoreOperation& operation,
                                   bool reportChanges) const;
    [[nodiscard]] std::optional<StoredRow> newestBefore(Sqlite& connection, std::size_t table,
                                                        std::int64_t id) const;

    [[nodiscard]] bool anyExpired(Sqlite& connection, std::int64_t now) const;
    /// Deletes up to `limit` expired rows of each table.
    [[nodiscard]] StoreOutcome sweep(Sqlite& connection, std::int64_t now, std::int64_t limit) const;

private:
    [[nodiscard]] std::vector<StoredRow> matching(Sqlite& connection, const StoreOperation& operation,
                                                  int limit) const;
    [[nodiscard]] std::vector<RowChange> changesOf(Sqlite& connection, const StoreOperation& operation,
                                                   std::vector<StoredRow> before) const;

    Schema schema_;
};

} // namespace idemlab::live
