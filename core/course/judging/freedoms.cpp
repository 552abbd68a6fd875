#include "core/course/judging/freedoms.h"

#include "core/sim/cast.h"
#include "core/sim/library.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::course {
namespace {

template <typename Named>
const Named* findNamed(const std::vector<Named>& all, const std::string& name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    return found == all.end() ? nullptr : &*found;
}

void carryClient(const Client& before, const Client& after, const Freedoms& freedoms, Client& target) {
    if (freedoms.contains(Freedom::Clients) && before != after) {
        const std::string intent = target.intent;
        target = after;
        target.intent = intent;
    }
    if (freedoms.contains(Freedom::Keys) &&
        std::tie(before.key, before.keys) != std::tie(after.key, after.keys)) {
        target.key = after.key;
        target.keys = after.keys;
    }
    if (freedoms.contains(Freedom::Retries) &&
        std::tie(before.retries, before.retryOn) != std::tie(after.retries, after.retryOn)) {
        target.retries = after.retries;
        target.retryOn = after.retryOn;
    }
}

void carryIntent(const Intent& before, const Intent& after, const Freedoms& freedoms, Intent& target) {
    if (freedoms.contains(Freedom::Requests) && before != after) {
        target.method = after.method;
        target.path = after.path;
        target.body = after.body;
    }
}

template <typename Named, typename Carry>
void carryEach(const std::vector<Named>& start, const std::vector<Named>& work, const Freedoms& freedoms,
               std::vector<Named>& targets, Carry carry) {
    for (Named& target : targets) {
        const Named* const before = findNamed(start, target.name);
        const Named* const after = findNamed(work, target.name);
        if (before != nullptr && after != nullptr) {
            carry(*before, *after, freedoms, target);
        }
    }
}

std::string designTextOf(const Scenario& scenario) {
    if (scenario.designSource) {
        return *scenario.designSource;
    }
    return loadDesign(scenario.design).map([](const auto& design) { return design->source; }).value_or("");
}

/// A second client with a key of its own would double any design's effect, which proves nothing.
bool joinsFairly(const Client& newcomer, const Scenario& work) {
    const auto sharesIntent = [&](const Client& other) { return other.intent == newcomer.intent; };
    const auto makesKeys = [](const Client& client) {
        return !client.key && client.keys == KeyPolicy::PerAttempt;
    };
    return std::ranges::all_of(work.clients,
                               [&](const Client& other) {
                                   return !sharesIntent(other) || keyOf(other) == keyOf(newcomer) ||
                                          makesKeys(other);
                               }) &&
           !makesKeys(newcomer);
}

template <typename Named>
std::optional<std::string> findAltered(const std::vector<Named>& allowed, const std::vector<Named>& work,
                                       const Phrase& refusal) {
    for (const Named& each : allowed) {
        if (const Named* const own = findNamed(work, each.name); own == nullptr || *own != each) {
            return refusal.arg(each.name);
        }
    }
    return std::nullopt;
}

std::optional<std::string> findUnfairNewcomer(const Task& task, const Scenario& work) {
    for (const Client& client : work.clients) {
        if (findNamed(task.start.clients, client.name) != nullptr) {
            continue;
        }
        if (!task.mayChange.contains(Freedom::Newcomers)) {
            return translate("Task", "This task has no room for another client, such as %1.")
                .arg(client.name);
        }
        if (!joinsFairly(client, work)) {
            return translate("Task", "%1 must keep to one key, the same as others with its intent.")
                .arg(client.name);
        }
    }
    return std::nullopt;
}

} // namespace

Scenario carryChanges(const Scenario& start, const Scenario& work, const Freedoms& freedoms,
                      Scenario target) {
    if (freedoms.contains(Freedom::Design)) {
        target.design = work.design;
        target.designSource = work.designSource;
    }
    if (freedoms.contains(Freedom::Database) && work.database != start.database) {
        target.database = work.database;
    }
    if (freedoms.contains(Freedom::Provider) && work.provider != start.provider) {
        target.provider = work.provider;
    }
    carryEach(start.clients, work.clients, freedoms, target.clients, carryClient);
    carryEach(start.intents, work.intents, freedoms, target.intents, carryIntent);
    return target;
}

std::optional<std::string> findForbiddenChange(const Task& task, const Scenario& work) {
    const Scenario allowed = carryChanges(task.start, work, task.mayChange, task.start);
    if (designTextOf(allowed) != designTextOf(work)) {
        return translate("Task", "This task keeps the design as it is.");
    }
    if (std::tie(allowed.database, allowed.processes, allowed.provider) !=
        std::tie(work.database, work.processes, work.provider)) {
        return translate("Task", "This task keeps the database, the servers and the provider as they are.");
    }
    auto found = findAltered(allowed.clients, work.clients,
                             translate("Task", "This task does not allow that change to the client %1."));
    found = found ? found
                  : findAltered(allowed.intents, work.intents,
                                translate("Task", "This task does not allow that change to the intent %1."));
    return found ? found : findUnfairNewcomer(task, work);
}

} // namespace idemlab::course
