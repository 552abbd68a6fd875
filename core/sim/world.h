#pragma once

#include "core/database/database.h"
#include "core/sim/auditor.h"
#include "core/sim/blurred_time.h"
#include "core/sim/simulated_provider.h"

#include <deque>

namespace idemlab {

struct ClientState {
    Belief belief = Belief::Unknown;
    int sent = 0;
    bool wantsToSend = true; // by its policy, given what it last heard or did not hear
};

/// A call on its way to the provider, or whose reply is on its way back.
struct ProviderCall {
    std::optional<std::string> key;
    bool isLookup = false;
    void walk(StateWalker& walker) { walker(key, isLookup); }
};

/// An attempt that is still open: on the wire, or being worked on.
struct Attempt {
    std::size_t client = 0;
    int number = 1;
    int copy = 0; // from 1 for the network's duplicates
    std::shared_ptr<const Request> request;
    SessionId session{};
    int process = 0;
    bool awaited = true; // its client has neither given up on it nor had its reply

    std::optional<Message> onWire = Message::Request;
    std::optional<Response> response; // in the reply or the provider-reply
    std::optional<ProviderCall> call;
    std::optional<Worker> worker;
    bool waitsForLock = false;
    std::vector<ProviderOutcome> uncommitted; // effects in its transaction, with a same-database provider

    /// Walks all but whose attempt it is.
    void walk(StateWalker& walker) {
        walker(session, process, awaited, onWire, response, call, worker, waitsForLock, uncommitted);
    }
};

/// The part of the world that any attempt may touch.
struct Commons {
    explicit Commons(const Cast& cast)
        : database(startingDatabase(cast).value()), memories(cast.processes, Array()), audit(cast) {}

    void walk(StateWalker& walker) { walker(clock, database, provider, memories, nextProcess, audit); }

    std::int64_t clock = simulatedStartTime;
    Database database;
    SimulatedProvider provider;
    std::vector<Value> memories; // an array for each server process
    int nextProcess = 0;
    AuditSummary audit;
};

/// Everything that changes in a run, and no history of it.
struct World {
    explicit World(const Cast& cast) : World(cast, Commons(cast)) {}
    World(const Cast& cast, Commons shared) : commons(std::move(shared)), clients(cast.clients.size()) {}

    Commons commons;
    std::vector<ClientState> clients;
    std::deque<Attempt> attempts; // oldest first, and those tend to end first
    std::uint32_t nextToken = 0;
    std::uint32_t nextSession = 0;
    BlurredTime* blur = nullptr;
};

/// Such as "phone.2", or "phone.2b" for a duplicate.
[[nodiscard]] std::string attemptName(const Cast& cast, const Attempt& attempt);

} // namespace idemlab
