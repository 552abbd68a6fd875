#pragma once

#include "core/database/state.h"

namespace idemlab::db {

/// For as long as it lives, watches which rows change, and then describes them in the report. Code that
/// writes a row only names it there. Without a report it does nothing.
class RowWatch {
public:
    RowWatch(const State& state, DatabaseReport* report);
    ~RowWatch();
    RowWatch(const RowWatch&) = delete;
    RowWatch& operator=(const RowWatch&) = delete;

private:
    enum class Tie { Writes, Locks, SeesOld };
    using Mark = std::tuple<RecordId, SessionId, Tie>;

    [[nodiscard]] std::vector<Mark> marks() const;
    [[nodiscard]] RowReport describe(RecordId record) const;

    const State& state_;
    DatabaseReport* report_;
    std::vector<Mark> before_;
};

} // namespace idemlab::db
