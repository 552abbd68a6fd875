#pragma once

#include "core/server/net/request_parser.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <unordered_set>

namespace idemlab::live {

using HttpSocket =
    boost::asio::ip::tcp::socket::rebind_executor<boost::asio::io_context::executor_type>::other;

class HttpConnection;

/// What the connections of one server share.
struct ConnectionGroup {
    HttpHandler& handler;
    std::chrono::milliseconds patience;
    std::unordered_set<std::shared_ptr<HttpConnection>> open;
    bool closing = false;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    using Time = std::chrono::steady_clock::time_point;

    HttpConnection(HttpSocket socket, ConnectionGroup& group);

    void start();
    /// When the client will have kept us waiting too long. Never, while it waits for us.
    [[nodiscard]] Time deadline() const { return deadline_; }
    void expire();
    [[nodiscard]] bool owesReply() const { return phase_ == Phase::Handling || phase_ == Phase::Writing; }
    void close();

private:
    enum class Phase { Reading, Handling, Writing, Draining };

    void awaitRequest(std::chrono::milliseconds idleLimit);
    void read();
    void parse();
    void inviteBody();
    void refuse(const HttpRefusal& refusal);
    void send(const HttpReply& reply);
    void flush();
    void drain();

    HttpSocket socket_;
    ConnectionGroup& group_;
    std::optional<RequestParser> parser_;
    std::array<char, 8192> chunk_{};
    std::string input_;
    std::string output_;
    std::size_t written_ = 0; // of output_
    Time deadline_;
    Phase phase_ = Phase::Reading;
    bool begun_ = false;
    bool invited_ = false;
    bool keepAlive_ = true;
    bool headOnly_ = false;
};

} // namespace idemlab::live
