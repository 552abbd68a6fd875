#include "core/server/net/connection.h"

#include <boost/asio/post.hpp>
#include <boost/beast/core/string.hpp>
#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

namespace idemlab::live {

namespace {

constexpr int idlePatiences = 12;
constexpr std::chrono::seconds drainLimit{2};

HttpConnection::Time timeAfter(std::chrono::milliseconds delay) {
    return std::chrono::steady_clock::now() + delay;
}

} // namespace

HttpConnection::HttpConnection(HttpSocket socket, ConnectionGroup& group)
    : socket_(std::move(socket)), group_(group) {}

void HttpConnection::start() {
    boost::system::error_code ignored;
    std::ignore = socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    std::ignore = socket_.non_blocking(true, ignored);
    awaitRequest(group_.patience);
}

void HttpConnection::expire() {
    if (phase_ == Phase::Reading && begun_) {
        refuse({408, "request-timeout",
                fmt::format("The request was still not complete after {:g} s.",
                            std::chrono::duration<double>(group_.patience).count())});
    } else {
        close();
    }
}

void HttpConnection::close() {
    boost::system::error_code ignored;
    std::ignore = socket_.close(ignored);
    group_.open.erase(shared_from_this());
}

void HttpConnection::awaitRequest(std::chrono::milliseconds idleLimit) {
    phase_ = Phase::Reading;
    deadline_ = timeAfter(idleLimit);
    begun_ = false;
    invited_ = false;
    parser_.emplace();
    if (input_.empty()) {
        read();
    } else {
        // A pipelined request waits its turn, which also keeps the stack flat.
        boost::asio::post(socket_.get_executor(), [self = shared_from_this()] { self->parse(); });
    }
}

void HttpConnection::read() {
    socket_.async_read_some(boost::asio::buffer(chunk_),
                            [self = shared_from_this()](boost::system::error_code code, std::size_t size) {
                                if (code == boost::asio::error::operation_aborted) {
                                    return;
                                }
                                if (code) {
                                    self->close();
                                } else if (self->phase_ == Phase::Reading) {
                                    self->input_.append(self->chunk_.data(), size);
                                    self->parse();
                                } else {
                                    self->read();
                                }
                            });
}

void HttpConnection::parse() {
    if (!socket_.is_open()) {
        return;
    }
    if (const auto refusal = parser_->consume(input_)) {
        refuse(*refusal);
        return;
    }
    if (!parser_->is_done()) {
        if (!std::exchange(begun_, true)) {
            deadline_ = timeAfter(group_.patience);
        }
        inviteBody();
        read();
        return;
    }
    phase_ = Phase::Handling;
    deadline_ = Time::max();
    keepAlive_ = parser_->keep_alive();
    headOnly_ = parser_->request.method == "HEAD";
    group_.handler.handle(std::move(parser_->request),
                          [self = shared_from_this()](const std::optional<HttpReply>& reply) {
                              if (reply) {
                                  self->send(*reply);
                              } else {
                                  self->close();
                              }
                          });
}

void HttpConnection::inviteBody() {
    if (!parser_->is_header_done() || std::exchange(invited_, true)) {
        return;
    }
    if (boost::beast::iequals(findHeader(parser_->request.headers, "Expect").value_or(""), "100-continue")) {
        constexpr std::string_view invitation = "HTTP/1.1 100 Continue\r\n\r\n";
        boost::system::error_code ignored;
        socket_.write_some(boost::asio::buffer(invitation), ignored);
    }
}

void HttpConnection::refuse(const HttpRefusal& refusal) {
    boost::system::error_code ignored;
    std::ignore = socket_.cancel(ignored);
    keepAlive_ = false;
    headOnly_ = false;
    send(group_.handler.refuse(parser_->request, refusal));
}

void HttpConnection::send(const HttpReply& reply) {
    namespace http = boost::beast::http;
    keepAlive_ = keepAlive_ && !group_.closing;
    const std::string_view reason = http::obsolete_reason(static_cast<http::status>(reply.status));
    const bool bodiless = reply.status == 204 || reply.status == 304;
    output_.append("HTTP/1.1 ").append(std::to_string(reply.status)).append(" ").append(reason);
    for (const HttpHeader& header : reply.headers) {
        output_.append("\r\n").append(header.name).append(": ").append(header.value);
    }
    if (!bodiless) {
        output_.append("\r\nContent-Length: ").append(std::to_string(reply.body.size()));
    }
    if (!keepAlive_ || parser_->oldVersion) {
        output_.append(keepAlive_ ? "\r\nConnection: keep-alive" : "\r\nConnection: close");
    }
    output_.append("\r\n\r\n");
    if (!bodiless && !headOnly_) {
        output_.append(reply.body);
    }
    phase_ = Phase::Writing;
    deadline_ = timeAfter(group_.patience);
    flush();
}

void HttpConnection::flush() {
    boost::system::error_code code;
    while (!code && written_ < output_.size()) {
        written_ += socket_.write_some(boost::asio::buffer(output_) + written_, code);
    }
    if (code == boost::asio::error::would_block) {
        socket_.async_wait(HttpSocket::wait_write,
                           [self = shared_from_this()](boost::system::error_code) { self->flush(); });
        return;
    }
    output_.clear();
    written_ = 0;
    if (output_.capacity() > chunk_.size()) {
        output_.shrink_to_fit();
    }
    if (code || group_.closing) {
        close();
    } else if (keepAlive_) {
        awaitRequest(group_.patience * idlePatiences);
    } else {
        drain();
    }
}

// Closing with bytes unread would reset the connection, and the client might lose the reply.
void HttpConnection::drain() {
    boost::system::error_code ignored;
    std::ignore = socket_.shutdown(HttpSocket::shutdown_send, ignored);
    phase_ = Phase::Draining;
    deadline_ = timeAfter(drainLimit);
    read();
}

} // namespace idemlab::live
