#include "core/search/space/parts.h"

#include <algorithm>
#include <limits>

namespace idemlab {
namespace {

/// A part is held as its key and as an object, which is several times larger.
std::size_t bytesHeldFor(const std::string& key) {
    return 2048 + (12 * key.size());
}

} // namespace

Name FreshNames::nameOf(NameKind kind, std::uint32_t number) {
    const std::size_t name =
        number < firstFreshName ? number : firstFreshName + positionOrAdd(seen_, {kind, number});
    if (name >= std::numeric_limits<Name>::max()) {
        throw ModelUnfit{.becauseOfTokens = true};
    }
    return static_cast<Name>(name);
}

StateWalker Parts::numberingWalker(NamedPart& named, FreshNames& fresh) const {
    return StateWalker(
        [&named, &fresh, renamesTokens = model_.renamesTokens](NameKind kind, std::uint32_t number) {
            if (kind == NameKind::Token && !renamesTokens) {
                return number;
            }
            return static_cast<std::uint32_t>(positionOrAdd(named.names, fresh.nameOf(kind, number)));
        });
}

NamedPart Parts::intern(CommonsPart part, FreshNames& fresh) {
    if (!model_.clockMatters) {
        part.commons.clock = simulatedStartTime;
    }
    NamedPart named;
    StateWalker walker = numberingWalker(named, fresh);
    walker(part.commons, part.jumpsLeft, part.nextToken, part.answeredGroups);
    if ((model_.renamesTokens && walker.sortedByToken()) || named.names.size() > mostNamesInState) {
        throw ModelUnfit{.becauseOfTokens = true};
    }
    const auto [entry, isNew] = commonsIds_.try_emplace(walker.bytes(), commons_.size());
    if (isNew) {
        allowance_.addBytes(bytesHeldFor(walker.bytes()));
        part.nameCount = named.names.size();
        commons_.push_back(std::move(part));
    }
    named.id = entry->second;
    return named;
}

NamedPart Parts::intern(SlotPart part, FreshNames& fresh) {
    NamedPart named;
    StateWalker walker = numberingWalker(named, fresh);
    const bool countsSends = countsAttempts(model_.cast.clients[part.client]);
    Worker* const worker = part.attempt && part.attempt->worker ? &*part.attempt->worker : nullptr;
    if (worker != nullptr) {
        worker->forgetDeadValues();
    }
    walker(part.client, part.attempt, part.attempt && countsSends ? part.attempt->number : 0,
           worker != nullptr && !model_.pooled ? worker->steps() : 0, part.state.has_value());
    if (part.state) {
        // The reply that it awaits may yet make it send again.
        const bool maySendAgain = part.state->wantsToSend || part.attempt;
        walker(part.state->belief, part.state->wantsToSend, maySendAgain ? part.state->sent : 0);
    }
    const auto [entry, isNew] = slotIds_.try_emplace(walker.bytes());
    if (isNew) {
        allowance_.addBytes(bytesHeldFor(walker.bytes()));
        entry->second = add(std::move(part), named.names.size());
    }
    named.id = entry->second;
    return named;
}

PartId Parts::add(SlotPart part, std::size_t nameCount) {
    if (nameCount > mostNamesInSlot) {
        throw ModelUnfit{.becauseOfTokens = true};
    }
    slotNameCounts_.push_back(static_cast<std::uint8_t>(nameCount));
    slots_.push_back(std::move(part));
    return static_cast<PartId>(slots_.size() - 1);
}

World Parts::worldOf(PartId commons, BlurredTime* blur) const {
    const CommonsPart& part = commons_[commons];
    World world(model_.cast, part.commons);
    world.nextToken = model_.renamesTokens ? firstFreshName : part.nextToken;
    world.nextSession = firstFreshName;
    world.blur = blur;
    return world;
}

Attempt Parts::attemptOf(PartId slot, const Name* names) const {
    Attempt attempt = slots_[slot].attempt.value();
    StateWalker walker([&](NameKind kind, std::uint32_t number) {
        return kind == NameKind::Token && !model_.renamesTokens ? number : std::uint32_t{names[number]};
    });
    walker(attempt);
    return attempt;
}

} // namespace idemlab
