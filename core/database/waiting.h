#pragma once

#include "core/database/state.h"

namespace idemlab::db {

/// Who stands between a transaction and a lock: those who hold one that conflicts, and those who asked
/// for one earlier.
[[nodiscard]] std::vector<SessionId> blockersOf(const State& state, const Transaction& asker,
                                                const Entry& entry, Modes wanted);
[[nodiscard]] std::vector<SessionId> blockersOf(const State& state, SessionId waiter);

/// Takes the lock, or joins the queue for it and gives false.
[[nodiscard]] bool acquire(State& state, Transaction& asker, const Entry& entry, Modes wanted);

/// Ends each wait for one of these records that nothing blocks any more.
void grantWaiting(State& state, std::vector<RecordId> records);

/// Sessions that wait for each other in a circle, starting with the last of them to ask. Empty if none.
[[nodiscard]] std::vector<SessionId> findDeadlock(State& state);

} // namespace idemlab::db
