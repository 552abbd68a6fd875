#include "core/server/router.h"

#include "core/payments/api/stripe.h"
#include "core/server/control.h"
#include "core/server/dialect.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

bool isLocalOrigin(std::string_view origin) {
    const std::size_t schemeEnd = origin.find("://");
    return schemeEnd != std::string_view::npos && namesLoopback(origin.substr(schemeEnd + 3));
}

bool comesFromThisMachine(const HttpRequest& request) {
    const auto origin = findHeader(request.headers, "Origin");
    return namesLoopback(findHeader(request.headers, "Host").value_or("localhost")) &&
           (!origin || (isLocalOrigin(*origin) && countHeaders(request.headers, "Origin") == 1));
}

/// For whoever opens the address that the server printed.
Response frontPage(std::string_view host) {
    const std::string root = fmt::format("http://{}", host);
    return {
        200,
        writeJson(Array{
            {"server", "idemlab, a mock payment server"},
            {"try",
             fmt::format(
                 R"(curl {}/v1/charges -u sk_test: -H 'Idempotency-Key: k1' -d amount=5000 -d currency=usd)",
                 root)},
            {"charges", root + "/api/v1/charges"},
            {"ledger", root + "/_idemlab/ledger"},
            {"records", root + "/_idemlab/records"},
            {"faults", root + "/_idemlab/faults"}})};
}

std::string_view verdictOf(const WorkerEnd& end) {
    if (end.executed) {
        return "executed";
    }
    if (!end.response) {
        return "dropped";
    }
    if (end.response->replayed || end.remembered) {
        return "replayed";
    }
    return end.response->status >= 400 ? "refused" : "answered";
}

} // namespace

void Router::handle(HttpRequest request, Respond respond) {
    if (!comesFromThisMachine(request)) {
        respond(
            refuse(request, {403, "not-local", "Host and Origin must be 127.0.0.1, localhost or [::1]."}));
        return;
    }
    if (request.method == "GET" && request.path() == "/") {
        respond(answerAtOnce(request, frontPage(findHeader(request.headers, "Host").value_or("localhost"))));
        return;
    }
    if (request.path().starts_with(controlRoot)) {
        handleControl(engine_, request, [respond = std::move(respond)](Response response) {
            respond(inDialect(controlRoot, std::move(response)));
        });
        return;
    }
    auto call = readApiCall(request, engine_.clock);
    if (!call) {
        respond(answerAtOnce(request, call.error()));
        return;
    }
    // Stripe ignores keys on reads, so the design has no say in them.
    if (request.method == "GET" && isStripePath(request.path())) {
        try {
            respond(answerAtOnce(request, engine_.ledger->read(call->request)));
        } catch (const SqlError& error) {
            respond(answerAtOnce(request, diskProblem(error.what())));
        }
        return;
    }
    LiveWorker::launch(engine_, std::move(*call),
                       [this, respond = std::move(respond)](const Request& asked, const CardAliases& cards,
                                                            const WorkerEnd& end) {
                           auto reply = end.response ? std::optional(inDialect(asked.path, *end.response))
                                                     : std::nullopt;
                           logEnd(asked, cards, end, reply ? reply->status : 0);
                           respond(end.delivered ? std::move(reply) : std::nullopt);
                       });
}

HttpReply Router::refuse(const HttpRequest& request, const HttpRefusal& refusal) {
    return answerAtOnce(request, problem(refusal.status, refusal.code, refusal.detail));
}

HttpReply Router::answerAtOnce(const HttpRequest& request, const Response& response) {
    logEnd({.method = request.method, .path = std::string(request.path())}, {}, {.response = response},
           response.status);
    return inDialect(request.path(), response);
}

void Router::logEnd(const Request& request, const CardAliases& cards, const WorkerEnd& end, int status) {
    if (!log_) {
        return;
    }
    const auto shown = [&cards](const std::string& text, std::size_t characters) {
        return text.empty() ? "-" : shortened(cards.mask(text), characters);
    };
    std::string line = fmt::format("{} {:8} {} {}", status > 0 ? std::to_string(status) : "---",
                                   verdictOf(end), shown(request.method, 10), shown(request.path, 80));
    if (request.key) {
        line += " key=" + shown(*request.key, 60);
    }
    if (const std::string code = status >= 400 ? problemCode(*end.response) : ""; !code.empty()) {
        line += " " + shown(code, 40);
    }
    log_->add(end.remark.empty() ? line : fmt::format("{} ({})", line, shown(end.remark, 300)));
}

} // namespace idemlab::live
