#pragma once

#include "core/sim/scenario.h"
#include "tests/support/server/thread_server.h"

#include <list>

namespace idemlab::live {

using namespace testing;

/// Plays a scenario against real servers, one for each of its processes, with holds for its points.
/// It knows the directions send, run, drop (of a reply) and crash.
class LiveDirector {
public:
    explicit LiveDirector(const Scenario& scenario);

    /// The directions and then the play-out. It gives each attempt's reply, in the order sent.
    [[nodiscard]] std::vector<ApiReply> play();
    [[nodiscard]] int charges() const { return servers_.front().charges(); }

private:
    struct Attempt {
        std::string name;
        const Client* client;
        const ThreadServer* server;
        std::string liveName;
        std::shared_future<ApiReply> reply;

        [[nodiscard]] bool ended() const;
    };

    Attempt& send(const std::string& client);
    void armFaults(const Attempt& attempt) const;
    void launch(Attempt& attempt) const;
    void advance(Attempt& attempt) const;
    void finishOpenAttempts();
    [[nodiscard]] bool retryUnsettledClients();

    const Scenario& scenario_;
    std::list<ThreadServer> servers_;
    std::list<Attempt> attempts_;
};

} // namespace idemlab::live
