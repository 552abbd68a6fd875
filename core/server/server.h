#pragma once

#include "core/design/design.h"
#include "core/values/files.h"

#include <chrono>
#include <functional>

namespace idemlab::live {

struct ServerOptions {
    std::shared_ptr<const Design> design;
    Path dataFolder;
    int port = 0;
    std::chrono::milliseconds patience = std::chrono::seconds(10); // with a client that stalls
    /// Takes whole lines, one for each request, on another thread. Without it nothing is logged.
    std::function<void(const std::string&)> log;
};

/// The mock payment server. It is made, run and destroyed on one thread.
class Server {
public:
    /// Opens the data folder and listens.
    [[nodiscard]] static Expected<std::unique_ptr<Server>> open(ServerOptions options);
    ~Server();

    [[nodiscard]] int port() const;
    /// Serves until stop(), SIGINT or SIGTERM. Requests under way then get a moment to finish.
    void run();
    /// Any thread may call it.
    void stop();

private:
    class State;
    explicit Server(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace idemlab::live
