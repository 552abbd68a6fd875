#pragma once

#include "core/database/state.h"

namespace idemlab::db {

/// For as long as it lives, watches which rows change, and then describes them in the report. Code that
/// writes a row only names it there. Without a report it does nothing.
class RowWatch {
public:
    RowWatch(State& state, DatabaseReport* report);
    ~RowWatch();
    RowWatch(const RowWatch&) = delete;
    RowWatch& operator=(const RowWatch&) = delete;

private:
    [[nodiscard]] RowReport describe(RecordId record) const;

    State& state_;
    DatabaseReport* report_;
    Journal journal_;
};

} // namespace idemlab::db
