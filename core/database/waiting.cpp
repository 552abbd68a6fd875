#include "core/database/waiting.h"

#include <algorithm>

namespace idemlab::db {
namespace {

void grant(Transaction& asker, const Entry& entry, Modes wanted) {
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
bool closesCircle(const State& state, std::vector<SessionId>& path, std::vector<SessionId>& tried) {
    for (const SessionId next : blockersOf(state, path.back())) {
        if (next == path.front()) {
            return true;
        }
        if (std::ranges::find(tried, next) == tried.end()) {
            tried.push_back(next);
            path.push_back(next);
            if (closesCircle(state, path, tried)) {
                return true;
            }
            path.pop_back();
        }
    }
    return false;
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
    for (const Wait& earlier : state.queue) {
        if (earlier.session == asker.session) {
            break;
        }
        if ((earlier.wanted.modes & blocking) && earlier.wanted.entry == entry &&
            std::ranges::find(blockers, earlier.session) == blockers.end()) {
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
        return false;
    }
    grant(asker, entry, wanted);
    return true;
}

void grantWaiting(State& state) {
    for (auto wait = state.queue.begin(); wait != state.queue.end();) {
        if (blockersOf(state, wait->session).empty()) {
            grant(*state.transactionOf(wait->session), wait->wanted.entry, wait->wanted.modes);
            wait = state.queue.erase(wait);
        } else {
            ++wait;
        }
    }
}

std::vector<SessionId> findDeadlock(const State& state) {
    for (std::size_t i = state.queue.size(); i > 1; --i) {
        std::vector<SessionId> path{state.queue[i - 1].session};
        std::vector<SessionId> tried;
        if (closesCircle(state, path, tried)) {
            return path;
        }
    }
    return {};
}

} // namespace idemlab::db
