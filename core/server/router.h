#pragma once

#include "core/server/live_worker.h"
#include "core/server/net/http_server.h"
#include "core/server/request_log.h"

namespace idemlab::live {

/// Turns away requests that a web page could have sent, and passes on the rest by their path.
class Router final : public HttpHandler {
public:
    /// The log may be null.
    Router(Engine& engine, RequestLog* log) : engine_(engine), log_(log) {}

    void handle(HttpRequest request, Respond respond) override;
    [[nodiscard]] HttpReply refuse(const HttpRequest& request, const HttpRefusal& refusal) override;

private:
    /// A reply that no worker had a part in.
    [[nodiscard]] HttpReply answerAtOnce(const HttpRequest& request, const Response& response);
    void logEnd(const Request& request, const CardAliases& cards, const WorkerEnd& end, int status);

    Engine& engine_;
    RequestLog* log_;
};

} // namespace idemlab::live
