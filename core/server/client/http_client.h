#pragma once

#include "core/server/client/url.h"
#include "core/server/net/http.h"

#include <chrono>
#include <stop_token>

namespace idemlab::live {

struct HttpCall {
    std::string method;
    Url url;
    HttpHeaders headers;
    std::string body;
    bool abandon = false; // hang up as soon as the request has been sent
};

enum class CallEnd { Answered, Abandoned, Unreachable, Closed, TimedOut, NotHttp };

struct HttpOutcome {
    using Time = std::chrono::steady_clock::time_point;

    CallEnd end = CallEnd::TimedOut;
    HttpReply reply;
    std::string cause; // in a few words, unless it was answered
    Time sent;
    Time ended;
};

/// Makes the calls at once, each on a new connection, and never repeats one. No request is complete until
/// every connection is open, so that they reach the server as close together as they can.
[[nodiscard]] std::vector<HttpOutcome> callTogether(const std::vector<HttpCall>& calls,
                                                    std::chrono::milliseconds timeout,
                                                    const std::stop_token& stop = {});

} // namespace idemlab::live
