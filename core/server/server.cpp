#include "core/server/server.h"

#include "core/server/router.h"

namespace idemlab::live {

class Server::State {
public:
    State(ServerOptions options, DataFolder data)
        : log(options.log ? std::make_unique<RequestLog>(std::move(options.log)) : nullptr),
          engine(loop, std::move(options.design), std::move(data)), router(engine, log.get()),
          http(loop, router, options.patience) {
        loop.onInterrupt([this] { shutDown(); });
    }

    void shutDown() {
        constexpr std::chrono::seconds grace{3};
        http.close();
        stopWhenDone();
        loop.after(grace, [this] { loop.stop(); });
    }

    EventLoop loop;
    std::unique_ptr<RequestLog> log;
    Engine engine;
    Router router;
    HttpServer http;
    int port = 0;

private:
    void stopWhenDone() {
        engine.release();
        if (engine.running == 0 && http.openConnections() == 0) {
            loop.stop();
        } else {
            loop.after(std::chrono::milliseconds(5), [this] { stopWhenDone(); });
        }
    }
};

Expected<std::unique_ptr<Server>> Server::open(ServerOptions options) {
    auto data = openDataFolder(options.dataFolder, options.design->schema);
    if (!data) {
        return fail(data.error());
    }
    const int wanted = options.port;
    auto state = std::make_unique<State>(std::move(options), std::move(*data));
    const auto port = state->http.listen(wanted);
    if (!port) {
        return fail(port.error());
    }
    state->port = *port;
    return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() = default;

int Server::port() const {
    return state_->port;
}

void Server::run() {
    state_->loop.run();
}

void Server::stop() {
    state_->loop.post([this] { state_->shutDown(); });
}

} // namespace idemlab::live
