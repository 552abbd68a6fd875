#pragma once

#include "core/server/net/event_loop.h"
#include "core/server/net/http.h"
#include "core/values/error.h"

namespace idemlab::live {

inline constexpr std::size_t maxHttpBodyBytes = std::size_t{1} << 20;
inline constexpr std::size_t maxHttpHeaderBytes = std::size_t{16} << 10;
inline constexpr std::size_t maxHttpConnections = 2048;

/// Ends one exchange, exactly once. Given nothing, it closes the connection without a reply.
using Respond = std::function<void(std::optional<HttpReply>)>;

/// Why a request was not read to its end.
struct HttpRefusal {
    int status = 0;
    std::string code;
    std::string detail;
};

class HttpHandler {
public:
    virtual ~HttpHandler() = default;

    virtual void handle(HttpRequest request, Respond respond) = 0;
    /// Words a refusal. The request holds as much as could be read.
    [[nodiscard]] virtual HttpReply refuse(const HttpRequest& request, const HttpRefusal& refusal) = 0;
};

/// HTTP/1.1 on 127.0.0.1. A connection has one request with the handler at a time, so replies keep order.
class HttpServer {
public:
    /// `patience` is how long a client may take over sending a request or reading a reply.
    HttpServer(EventLoop& loop, HttpHandler& handler, std::chrono::milliseconds patience);
    ~HttpServer();

    /// Gives the port, which is a free one if 0 was asked for.
    [[nodiscard]] Expected<int> listen(int port);
    /// Takes no more requests. Those that the handler already has are still answered.
    void close();
    [[nodiscard]] std::size_t openConnections() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace idemlab::live
