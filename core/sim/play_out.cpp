#include "core/sim/play_out.h"

namespace idemlab {
namespace {

constexpr std::int64_t playOutPause = 3600;

/// Oldest first. One that blocks or sleeps gives the next its turn.
void finishOpenAttempts(const Cast& cast, const World& world, const TakeAction& take) {
    std::size_t turn = 0;
    for (std::size_t blocked = 0; blocked < world.attempts.size();) {
        const action::Advance advance{turn % world.attempts.size()};
        if (!isEnabled(cast, world, advance)) {
            ++blocked;
            ++turn;
            continue;
        }
        blocked = 0;
        const std::size_t open = world.attempts.size();
        const bool slept = take(advance).slept;
        turn = world.attempts.size() < open ? 0 : turn + (slept ? 1 : 0);
    }
}

void letClientsTry(const Cast& cast, const World& world, const TakeAction& take) {
    for (std::size_t client = 0; client < world.clients.size(); ++client) {
        if (wouldSend(cast, world, client)) {
            take(action::Send{client});
            finishOpenAttempts(cast, world, take);
        }
    }
}

std::optional<std::size_t> firstUndecided(const World& world) {
    for (std::size_t client = 0; client < world.clients.size(); ++client) {
        if (world.clients[client].belief == Belief::Unknown) {
            return client;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Finding> playOut(const Cast& cast, World& world, const TakeAction& take) {
    if (world.commons.database.health() != StoreHealth::Up) {
        take(stage::Store{StoreHealth::Up});
    }
    finishOpenAttempts(cast, world, take);
    letClientsTry(cast, world, take);
    if (firstUndecided(world)) {
        take(stage::Jump{playOutPause});
        take(stage::Sweep{});
        letClientsTry(cast, world, take);
    }
    std::vector<Finding> findings;
    Auditor(cast, world.commons.audit, findings).runEnded(firstUndecided(world));
    return findings;
}

} // namespace idemlab
