#pragma once

#include "core/values/store_operation.h"

namespace idemlab {

/// One row as an onlooker sees it. With neither `committed` nor `written`, the row is gone.
struct RowReport {
    std::size_t table = 0;
    std::int64_t id = 0; // stable for the row's life, and rising with age
    std::optional<Row> committed;
    std::optional<SessionId> writer; // who has changed it and not yet committed
    std::optional<Row> written;      // what the writer sees; nothing if it deleted the row
    std::vector<SessionId> lockedBy;
    std::vector<SessionId> staleFor; // sessions whose snapshot predates `committed`
};

/// What a call on the database did, for people to read. The search asks for none.
struct DatabaseReport {
    std::vector<RowReport> rows; // each row whose report changed
    std::string brief;           // a few words, such as "no row, no lock" or "uncommitted"
    std::string reason;          // one sentence on the rule that applied, where one is worth teaching
    std::vector<SessionId> deadlockVictims;
    std::int64_t affected = 0; // the count that the database itself gives: MariaDB omits unchanged rows
};

} // namespace idemlab
