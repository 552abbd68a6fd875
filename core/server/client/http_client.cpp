#include "core/server/client/http_client.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/format.h>

#include <list>

namespace idemlab::live {

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Code = boost::system::error_code;
using Transferred = std::function<void(Code, std::size_t)>;

constexpr std::size_t maxReplyBytes = std::size_t{16} << 20;

std::string wireText(const HttpCall& call) {
    std::string text = fmt::format("{} {} HTTP/1.1\r\n", call.method, call.url.target);
    if (!findHeader(call.headers, "Host")) {
        text += fmt::format("Host: {}\r\n", call.url.authority);
    }
    for (const HttpHeader& header : call.headers) {
        text += fmt::format("{}: {}\r\n", header.name, header.value);
    }
    if (call.method != "GET") {
        text += fmt::format("Content-Length: {}\r\n", call.body.size());
    }
    return text + "Connection: close\r\n\r\n" + call.body;
}

/// One call. It sends all but its last byte, says that it is ready, and sends that byte on go().
class Caller {
public:
    Caller(asio::io_context& context, const HttpCall& call, std::function<void()> ready)
        : call_(call), text_(wireText(call)), ready_(std::move(ready)), resolver_(context), socket_(context) {
    }

    void start() {
        resolver_.async_resolve(call_.url.host, call_.url.port,
                                [this](Code code, const Tcp::resolver::results_type& addresses) {
                                    if (!failed(code, CallEnd::Unreachable)) {
                                        connect(addresses);
                                    }
                                });
    }

    void go() {
        if (done_) {
            return;
        }
        outcome_.sent = std::chrono::steady_clock::now();
        write(std::string_view(text_).substr(text_.size() - 1), [this](Code, std::size_t) {
            if (call_.abandon) {
                finish(CallEnd::Abandoned, "hung up after sending");
            } else {
                expectReply();
                read();
            }
        });
    }

    [[nodiscard]] HttpOutcome outcome(std::chrono::milliseconds timeout) {
        if (!done_) {
            done_ = true;
            outcome_.ended = std::chrono::steady_clock::now();
            outcome_.cause =
                fmt::format("no answer within {:g} s", std::chrono::duration<double>(timeout).count());
        }
        return outcome_;
    }

private:
    void connect(const Tcp::resolver::results_type& addresses) {
        asio::async_connect(socket_, addresses, [this](Code code, const Tcp::endpoint&) {
            if (failed(code, CallEnd::Unreachable)) {
                return;
            }
            std::ignore = socket_.set_option(Tcp::no_delay(true), code);
            if (call_.url.secure) {
                shakeHands();
            } else {
                prime();
            }
        });
    }

    void shakeHands() {
        asio::ssl::context settings(asio::ssl::context::tls_client);
        settings.set_default_verify_paths();
        tls_.emplace(socket_, settings);
        tls_->set_verify_mode(asio::ssl::verify_peer);
        tls_->set_verify_callback(asio::ssl::host_name_verification(call_.url.host));
        SSL_set_tlsext_host_name(tls_->native_handle(), call_.url.host.c_str());
        tls_->async_handshake(asio::ssl::stream_base::client, [this](Code code) {
            if (!failed(code, CallEnd::Unreachable)) {
                prime();
            }
        });
    }

    void prime() {
        write(std::string_view(text_).substr(0, text_.size() - 1), [this](Code code, std::size_t) {
            if (!failed(code, CallEnd::Closed)) {
                std::exchange(ready_, nullptr)();
            }
        });
    }

    void write(std::string_view bytes, Transferred then) {
        if (tls_) {
            asio::async_write(*tls_, asio::buffer(bytes), std::move(then));
        } else {
            asio::async_write(socket_, asio::buffer(bytes), std::move(then));
        }
    }

    void expectReply() {
        parser_.emplace();
        parser_->eager(true);
        parser_->header_limit(64 << 10);
        parser_->body_limit(maxReplyBytes);
    }

    void read() {
        Transferred then = [this](Code code, std::size_t size) {
            input_.append(chunk_.data(), size);
            parse(code.failed());
        };
        if (tls_) {
            tls_->async_read_some(asio::buffer(chunk_), std::move(then));
        } else {
            socket_.async_read_some(asio::buffer(chunk_), std::move(then));
        }
    }

    void parse(bool closed) {
        Code code;
        while (!code && !input_.empty() && !parser_->is_done()) {
            input_.erase(0, parser_->put(asio::buffer(input_), code));
            if (parser_->is_done() && parser_->get().result_int() < 200) {
                expectReply();
            }
        }
        if (code == http::error::body_limit || input_.size() > maxReplyBytes) {
            finish(CallEnd::NotHttp,
                   fmt::format("it is larger than the limit of {} MiB", maxReplyBytes >> 20));
        } else if (code && code != http::error::need_more) {
            finish(CallEnd::NotHttp, "the answer is not valid HTTP (" + code.message() + ")");
        } else if (parser_->is_done() || (closed && parser_->is_header_done() && parser_->need_eof())) {
            keepReply();
        } else if (closed) {
            finish(CallEnd::Closed, "the connection closed before a whole answer");
        } else {
            read();
        }
    }

    void keepReply() {
        auto& message = parser_->get();
        outcome_.reply.status = static_cast<int>(message.result_int());
        outcome_.reply.body = std::move(message.body());
        for (const auto& field : message) {
            outcome_.reply.headers.push_back({std::string(field.name_string()), std::string(field.value())});
        }
        finish(CallEnd::Answered, {});
    }

    bool failed(Code code, CallEnd end) {
        if (code) {
            finish(end, code.message());
        }
        return code.failed();
    }

    void finish(CallEnd end, std::string cause) {
        done_ = true;
        outcome_.end = end;
        outcome_.cause = std::move(cause);
        outcome_.ended = std::chrono::steady_clock::now();
        Code ignored;
        std::ignore = socket_.close(ignored);
        if (ready_) {
            std::exchange(ready_, nullptr)();
        }
    }

    const HttpCall& call_;
    std::string text_;
    std::function<void()> ready_;
    Tcp::resolver resolver_;
    Tcp::socket socket_;
    std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
    std::optional<http::response_parser<http::string_body>> parser_;
    std::array<char, 16384> chunk_{};
    std::string input_;
    HttpOutcome outcome_;
    bool done_ = false;
};

} // namespace

std::vector<HttpOutcome> callTogether(const std::vector<HttpCall>& calls, std::chrono::milliseconds timeout,
                                      const std::stop_token& stop) {
    asio::io_context context;
    std::list<Caller> callers;
    std::size_t unready = calls.size();
    const auto ready = [&] {
        if (--unready == 0) {
            std::ranges::for_each(callers, &Caller::go);
        }
    };
    for (const HttpCall& call : calls) {
        callers.emplace_back(context, call, ready).start();
    }
    const std::stop_callback cancel(stop, [&context] { context.stop(); });
    context.run_for(timeout);

    std::vector<HttpOutcome> outcomes;
    outcomes.reserve(calls.size());
    for (Caller& caller : callers) {
        outcomes.push_back(caller.outcome(timeout));
    }
    return outcomes;
}

} // namespace idemlab::live
