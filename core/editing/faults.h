#pragma once

#include "core/editing/run.h"

namespace idemlab::editing {

// Each edit gives a new scenario, or the reason why it cannot be made there.

/// A new client sends the same intent and key along with the attempt; both run to their first write.
[[nodiscard]] Expected<Edit> race(const Run& run, Aim aim);

/// Loses the message of that step, or else the next reply.
[[nodiscard]] Expected<Edit> drop(const Run& run, Aim aim);

/// Copies the message of that step, or else the attempt's request.
[[nodiscard]] Expected<Edit> duplicate(const Run& run, Aim aim);

/// The step's client gives up waiting and sends again. Unaimed, it does so just before its answer arrives.
[[nodiscard]] Expected<Edit> retry(const Run& run, Aim aim);

/// A new client sends another amount under the same key, once the attempt is over.
[[nodiscard]] Expected<Edit> reuseKey(const Run& run, Aim aim);

/// Kills the step's worker. Unaimed, it kills one just after its effect.
[[nodiscard]] Expected<Edit> crash(const Run& run, Aim aim);

/// Moves the clock and runs the sweeper. Unaimed, that comes before the next retry.
[[nodiscard]] Expected<Edit> jump(const Run& run, Aim aim, std::int64_t seconds);

/// Unaimed, the store changes where the staging ends.
[[nodiscard]] Expected<Edit> setStore(const Run& run, Aim aim, StoreHealth health);

/// The client sends its next attempt once `steps` steps have been played.
[[nodiscard]] Edit send(const Run& run, const std::string& client, std::size_t steps);

} // namespace idemlab::editing
