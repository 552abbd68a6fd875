#include "core/server/net/http_server.h"

#include "core/server/net/connection.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {

struct HttpServer::State {
    EventLoop& loop;
    ConnectionGroup group;
    boost::asio::ip::tcp::acceptor::rebind_executor<HttpSocket::executor_type>::other acceptor;

    [[nodiscard]] std::vector<std::shared_ptr<HttpConnection>> connections() const {
        return {group.open.begin(), group.open.end()};
    }

    void accept() {
        acceptor.async_accept([this](boost::system::error_code code, HttpSocket socket) {
            if (group.closing) {
                return;
            }
            if (code) {
                const bool full = code == boost::asio::error::no_descriptors;
                loop.after(std::chrono::milliseconds(full && makeRoom() ? 0 : 20), [this] { accept(); });
                return;
            }
            if (group.open.size() < maxHttpConnections || makeRoom()) {
                const auto connection = std::make_shared<HttpConnection>(std::move(socket), group);
                group.open.insert(connection);
                connection->start();
            }
            accept();
        });
    }

    /// Closes the connection nearest to its deadline, so that stalled clients cannot lock others out.
    bool makeRoom() {
        const auto first = std::ranges::min_element(group.open, {}, &HttpConnection::deadline);
        if (first == group.open.end() || (*first)->deadline() == HttpConnection::Time::max()) {
            return false;
        }
        std::shared_ptr(*first)->close();
        return true;
    }

    void watchDeadlines() {
        const auto now = std::chrono::steady_clock::now();
        for (const auto& connection : connections()) {
            if (connection->deadline() <= now) {
                connection->expire();
            }
        }
        loop.after(std::chrono::milliseconds(250), [this] { watchDeadlines(); });
    }
};

HttpServer::HttpServer(EventLoop& loop, HttpHandler& handler, std::chrono::milliseconds patience)
    : state_(new State{loop, {handler, patience}, decltype(State::acceptor)(loop.context())}) {}

HttpServer::~HttpServer() = default;

Expected<int> HttpServer::listen(int port) {
    const boost::asio::ip::tcp::endpoint address(boost::asio::ip::address_v4::loopback(),
                                                 static_cast<std::uint16_t>(port));
    try {
        state_->acceptor = decltype(State::acceptor)(state_->loop.context(), address);
    } catch (const boost::system::system_error& error) {
        return fail(fmt::format("cannot listen on port {}: {}. Port 0 picks a free one", port,
                                error.code().message()));
    }
    state_->accept();
    state_->watchDeadlines();
    return state_->acceptor.local_endpoint().port();
}

void HttpServer::close() {
    state_->group.closing = true;
    boost::system::error_code ignored;
    std::ignore = state_->acceptor.close(ignored);
    for (const auto& connection : state_->connections()) {
        if (!connection->owesReply()) {
            connection->close();
        }
    }
}

std::size_t HttpServer::openConnections() const {
    return state_->group.open.size();
}

} // namespace idemlab::live
