#include "core/search/space/rest.h"

#include "core/sim/play_out.h"

#include <algorithm>

namespace idemlab {
namespace {

bool worldBreaks(const Model& model, World world, Allowance& allowance) {
    playOut(model.cast, world, [&](const Action& action) {
        allowance.addStep();
        StepOutcome outcome = apply(model.cast, world, action);
        if (outcome.inspectedToken && model.renamesTokens) {
            throw ModelUnfit{.becauseOfTokens = true};
        }
        return outcome;
    });
    return !world.commons.audit.broken.empty();
}

/// A pool does not know which clients have their final answer, so this tries every number of them that
/// the replies so far allow, for this group and those after it.
bool anyPooledWorldBreaks(const Model& model, const CommonsPart& part, World world, std::size_t group,
                          Allowance& allowance) {
    if (group == model.groups.size()) {
        for (int process = 0; process < model.cast.processes; ++process) {
            world.commons.nextProcess = process;
            bool breaks = false;
            model.forEachTiming(true, [&](BlurredTime* blur) {
                world.blur = blur;
                breaks = worldBreaks(model, world, allowance) || breaks;
            });
            if (breaks) {
                return true;
            }
        }
        return false;
    }
    // The play-out only asks whether a client has its answer, and the auditor remembers any failure.
    const auto [first, size] = model.groups[group];
    const std::size_t mostDecided = ((part.answeredGroups >> group) & 1U) != 0 ? size : 0;
    for (std::size_t decided = 0; !anyPooledWorldBreaks(model, part, world, group + 1, allowance);
         ++decided) {
        if (decided == mostDecided) {
            return false;
        }
        world.clients[first + decided] = {.belief = Belief::Done, .sent = 1, .wantsToSend = false};
    }
    return true;
}

} // namespace

bool isAtRest(const State& state, const Parts& parts) {
    return std::ranges::none_of(state.slots,
                                [&](const Slot& slot) { return parts.slot(slot.part).attempt.has_value(); });
}

bool playOutBreaks(const Model& model, const Parts& parts, const State& state, Allowance& allowance) {
    World world = parts.worldOf(state.commons, nullptr);
    if (model.pooled) {
        return anyPooledWorldBreaks(model, parts.commons(state.commons), std::move(world), 0, allowance);
    }
    std::vector<std::size_t> placed(model.cast.clients.size());
    for (const Slot& slot : state.slots) {
        const SlotPart& part = parts.slot(slot.part);
        world.clients[part.client + placed[part.client]++] = part.state.value();
    }
    return worldBreaks(model, std::move(world), allowance);
}

} // namespace idemlab
