#include "core/sim/step.h"
#include "core/values/overloaded.h"

#include <fmt/format.h>

namespace idemlab {

std::string attemptName(const Cast& cast, const Attempt& attempt) {
    constexpr int letters = 25;
    const std::string suffix((attempt.copy + letters - 1) / letters,
                             static_cast<char>('b' + (attempt.copy - 1) % letters));
    return fmt::format("{}.{}{}", cast.clients[attempt.client].policy.name, attempt.number, suffix);
}

bool wouldSend(const Cast& cast, const World& world, std::size_t client) {
    const ClientState& state = world.clients[client];
    const auto& retries = cast.clients[client].policy.retries;
    return state.wantsToSend && (!retries || state.sent <= *retries);
}

bool isEnabled(const Cast& cast, const World& world, const Action& action) {
    const auto isOnNetwork = [&](const Attempt& attempt) {
        return attempt.onWire && (!attempt.call || cast.provider.kind == ProviderKind::External);
    };
    return std::visit(Overloaded{
                          [&](action::Advance advance) {
                              const Attempt& attempt = world.attempts[advance.attempt];
                              return !attempt.waitsForLock ||
                                     world.commons.database.blockers(attempt.session).empty();
                          },
                          [&](action::Drop drop) { return isOnNetwork(world.attempts[drop.attempt]); },
                          [&](action::Duplicate copy) { return isOnNetwork(world.attempts[copy.attempt]); },
                          [&](action::Crash crash) {
                              const Attempt& attempt = world.attempts[crash.attempt];
                              return attempt.worker || attempt.onWire == Message::Reply;
                          },
                          [](const auto&) { return true; },
                      },
                      action);
}

StepOutcome apply(const Cast& cast, World& world, const Action& action, StepRecord* record) {
    Step step(cast, world, record);
    std::visit([&](const auto& each) { step.take(each); }, action);
    return step.finish();
}

} // namespace idemlab
