#include "core/database/waiting.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>

namespace idemlab::db {
namespace {

void grant(State& state, Transaction& asker, const Entry& entry, Modes wanted) {
    if (state.journal && (wanted & mode::anyRow) && !(asker.locks.on(entry.record) & mode::anyRow)) {
        state.journal->lockChanges.emplace_back(entry.record, asker.session);
    }
    if (wanted != mode::insertIntention && wanted != mode::writerEnd) {
        asker.locks.add(entry, wanted);
    }
}

/// InnoDB keeps no lock for a written entry until someone runs into it.
void spellOutWritersLock(State& state, const Transaction& asker, const Entry& entry) {
    for (Transaction& holder : state.transactions) {
        if (&holder != &asker && (holder.locks.on(entry) & mode::anyExclusiveRow) == mode::written) {
            holder.locks.add(entry, mode::exclusiveRow);
        }
    }
}

/// Extends the path until it returns to its start.
bool closesCircle(const State& state, std::vector<SessionId>& path,
                  boost::unordered_flat_set<SessionId>& tried) {
    for (const SessionId next : blockersOf(state, path.back())) {
        if (next == path.front()) {
            return true;
        }
        if (tried.insert(next).second) {
            path.push_back(next);
            if (closesCircle(state, path, tried)) {
                return true;
            }
            path.pop_back();
        }
    }
    return false;
}

std::vector<SessionId> circleThrough(const State& state, SessionId start) {
    std::vector<SessionId> path{start};
    boost::unordered_flat_set<SessionId> tried;
    return closesCircle(state, path, tried) ? path : std::vector<SessionId>();
}

/// Asking the cheap question first keeps a long queue for one row from being searched at each arrival.
bool isInCircle(const State& state, SessionId session) {
    const auto own = std::ranges::find(state.queue, session, &Wait::session);
    if (own == state.queue.end()) {
        return false;
    }
    const HeldLocks& held = state.transactionOf(session)->locks;
    const auto waitsForIt = [&](const Wait& wait) {
        return &wait != &*own && (held.on(wait.wanted.entry) & modesBlocking(wait.wanted.modes));
    };
    return (own + 1 != state.queue.end() || std::ranges::any_of(state.queue, waitsForIt)) &&
           !circleThrough(state, session).empty();
}

bool isBlocked(const State& state, const Wait& wait) {
    const Modes blocking = modesBlocking(wait.wanted.modes);
    const auto asksFirst = [&](const Wait& earlier) {
        return (earlier.wanted.modes & blocking) && earlier.wanted.entry == wait.wanted.entry;
    };
    return std::any_of(state.queue.data(), &wait, asksFirst) || !blockersOf(state, wait.session).empty();
}

} // namespace

std::vector<SessionId> blockersOf(const State& state, const Transaction& asker, const Entry& entry,
                                  Modes wanted) {
    const Modes blocking = modesBlocking(wanted);
    std::vector<SessionId> blockers;
    for (const Transaction& other : state.transactions) {
        if (&other != &asker && (other.locks.on(entry) & blocking)) {
            blockers.push_back(other.session);
        }
    }
    const std::ptrdiff_t holders = std::ssize(blockers);
    for (const Wait& earlier : state.queue) {
        if (earlier.session == asker.session) {
            break;
        }
        if ((earlier.wanted.modes & blocking) && earlier.wanted.entry == entry &&
            std::count(blockers.begin(), blockers.begin() + holders, earlier.session) == 0) {
            blockers.push_back(earlier.session);
        }
    }
    return blockers;
}

std::vector<SessionId> blockersOf(const State& state, SessionId waiter) {
    const auto wait = std::ranges::find(state.queue, waiter, &Wait::session);
    if (wait == state.queue.end()) {
        return {};
    }
    return blockersOf(state, *state.transactionOf(waiter), wait->wanted.entry, wait->wanted.modes);
}

bool acquire(State& state, Transaction& asker, const Entry& entry, Modes wanted) {
    if (asker.locks.imply(entry, wanted)) {
        return true;
    }
    if (wanted & (mode::anyRow | mode::anyGap)) {
        spellOutWritersLock(state, asker, entry);
    }
    // One that holds the row never queues for it again. Of a next-key lock it needs only the gap.
    if ((wanted & mode::anyRow) && (asker.locks.on(entry) & (mode::exclusiveRow | mode::exclusiveNextKey))) {
        if (wanted != mode::written) {
            return acquire(state, asker, entry,
                           wanted == mode::sharedNextKey ? mode::sharedGap : mode::exclusiveGap);
        }
    } else if (!blockersOf(state, asker, entry, wanted).empty()) {
        state.queue.push_back({asker.session, {entry, wanted}});
        state.maybeStuck.push_back(asker.session);
        return false;
    }
    grant(state, asker, entry, wanted);
    return true;
}

void grantWaiting(State& state, std::vector<RecordId> records) {
    std::ranges::sort(records);
    for (auto wait = state.queue.begin(); wait != state.queue.end();) {
        if (std::ranges::binary_search(records, wait->wanted.entry.record) && !isBlocked(state, *wait)) {
            grant(state, *state.transactionOf(wait->session), wait->wanted.entry, wait->wanted.modes);
            wait = state.queue.erase(wait);
        } else {
            ++wait;
        }
    }
}

std::vector<SessionId> findDeadlock(State& state) {
    // There was no circle before these changed, so any that there is passes through one of them.
    std::erase_if(state.maybeStuck, [&](SessionId session) { return !isInCircle(state, session); });
    std::vector<SessionId> circle;
    for (auto wait = state.queue.rbegin(); !state.maybeStuck.empty() && circle.empty(); ++wait) {
        circle = circleThrough(state, wait->session);
    }
    return circle;
}

} // namespace idemlab::db
