#include "core/search/space/model.h"

#include <algorithm>

namespace idemlab {
namespace {

bool areAlike(const CastClient& left, const CastClient& right) {
    Client renamed = right.policy;
    renamed.name = left.policy.name;
    return !countsAttempts(left) && left.policy == renamed;
}

bool clockCanMatter(const Cast& cast, const Bounds& bounds) {
    const bool rowsExpire =
        std::ranges::any_of(cast.schema.tables, [](const Table& table) { return table.expires.has_value(); });
    // The auditor forgets a key after a day, which shows only where two intents share one.
    constexpr int jumpsInADay = 23;
    const bool dayCanPass = cast.design.sleeps || bounds.jumps >= jumpsInADay;
    const bool keyIsShared =
        std::ranges::any_of(cast.scopes, [](const KeyScope& scope) { return scope.intents.size() > 1; });
    return cast.design.readsClock || rowsExpire || cast.provider.keyLifetime || (dayCanPass && keyIsShared);
}

} // namespace

bool countsAttempts(const CastClient& client) {
    return client.policy.retries || (client.request->key && !client.scope) || !client.laterRequests.empty();
}

Model::Model(const Cast& searched, const Bounds& limits)
    : cast(searched), bounds(limits), clockMatters(clockCanMatter(searched, limits)) {
    for (std::size_t client = 0; client < cast.clients.size(); ++client) {
        if (client == 0 || !areAlike(cast.clients[client - 1], cast.clients[client])) {
            groups.push_back({client, 0});
        }
        ++groups.back().size;
        groupOf.push_back(groups.size() - 1);
    }
}

bool Model::canPool() const {
    return groups.size() <= Budget::mostGroups && std::ranges::all_of(groups, [&](const ClientGroup& group) {
               const CastClient& client = cast.clients[group.first];
               return !countsAttempts(client) && std::ranges::count(client.policy.retryOn, "no-reply") > 0 &&
                      static_cast<int>(group.size) * bounds.attempts <= Budget::largestCount;
           });
}

// The auditor reads the clock too, but a clock that lags only makes it stricter.
bool Model::canBlur() const {
    return pooled && sleepShows() && !cast.provider.keyLifetime;
}

void Model::forEachTiming(bool inPlayOut, const std::function<void(BlurredTime*)>& takeSteps) const {
    if (!blursSleep) {
        takeSteps(nullptr);
        return;
    }
    const std::int64_t attempts = std::ssize(cast.clients) * bounds.attempts;
    BlurredTime blur(attempts * maxWorkerSteps * *blursSleep, inPlayOut);
    do {
        takeSteps(&blur);
        if (blur.spoiled()) {
            throw ModelUnfit();
        }
        if (blur.longestSleep() > *blursSleep) {
            throw ModelUnfit{.longerSleep = blur.longestSleep()};
        }
    } while (blur.nextOrder());
}

Budget Model::initialBudget() const {
    Budget budget = Budget::drops(bounds.drops) + Budget::crashes(bounds.crashes);
    for (std::size_t group = 0; pooled && group < groups.size(); ++group) {
        budget = budget + Budget::sends(group, static_cast<int>(groups[group].size) * bounds.attempts);
    }
    return budget;
}

} // namespace idemlab
