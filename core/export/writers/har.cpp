// HAR 1.2: one entry for each request, as its client saw it.

#include "core/export/writers/writers.h"
#include "core/values/json.h"

#include <QDateTime>
#include <QTimeZone>
#include <QUrl>

#include <fmt/format.h>

#include <unordered_map>

namespace idemlab::writers {
namespace {

struct Exchange {
    std::size_t sent = 0;
    std::size_t ended = 0;
    std::string attempt;
    std::optional<Response> reply;
    std::string trouble = "No reply has arrived.";
};

std::vector<Exchange> exchangesIn(const Excerpt& excerpt) {
    std::vector<Exchange> exchanges;
    std::unordered_map<std::string, std::size_t> open;
    for (std::size_t step = excerpt.steps.first; step < excerpt.steps.end; ++step) {
        const Event& event = excerpt.trace.events[step];
        const bool copies = event.kind == EventKind::Duplicate && event.message == Message::Request;
        if (event.request && (event.kind == EventKind::Send || copies)) {
            open[copies ? event.text : event.attempt] = exchanges.size();
            exchanges.push_back({step, step, copies ? event.text : event.attempt});
        } else if (const auto found = open.find(event.attempt); found != open.end()) {
            Exchange& exchange = exchanges[found->second];
            exchange.ended = event.kind == EventKind::Note ? exchange.ended : step;
            if (event.kind == EventKind::Crash) {
                exchange.trouble = "The worker crashed.";
            } else if (event.kind == EventKind::Drop && event.message <= Message::Reply) {
                exchange.trouble =
                    fmt::format("The {} was lost.", nameOf(event.message.value_or(Message::Request)));
            } else if (event.kind == EventKind::Arrive && event.message == Message::Reply) {
                exchange.reply = event.response;
            }
        }
    }
    return exchanges;
}

/// Steps take no time, so each is given a millisecond, which keeps them in order in a waterfall.
std::int64_t millisecondsAt(const Trace& trace, std::size_t step) {
    return (trace.startTime + trace.events[step].time) * 1000 +
           (trace.live ? 0 : static_cast<std::int64_t>(step));
}

void addHeader(Array& headers, std::string_view name, const std::string& value) {
    headers.append(Array{{"name", name}, {"value", value}});
}

Array harMessage(Array headers, const std::string& body) {
    return {{"httpVersion", "HTTP/1.1"},
            {"cookies", Array()},
            {"headers", std::move(headers)},
            {"headersSize", -1},
            {"bodySize", std::int64_t{std::ssize(body)}}};
}

Array harRequest(const RequestSummary& request) {
    Array headers;
    if (request.key) {
        addHeader(headers, "Idempotency-Key", *request.key);
    }
    if (!request.body.empty()) {
        addHeader(headers, "Content-Type", "application/json");
    }
    Array message = harMessage(std::move(headers), request.body);
    message.set("method", request.method);
    message.set("url", "http://localhost" +
                           QByteArray::fromStdString(request.path).toPercentEncoding("/").toStdString());
    message.set("queryString", Array());
    if (!request.body.empty()) {
        message.set("postData", Array{{"mimeType", "application/json"}, {"text", request.body}});
    }
    return message;
}

Array harResponse(const Exchange& exchange) {
    const Response reply = exchange.reply.value_or(Response());
    const std::string type = !exchange.reply              ? "x-unknown"
                             : problemCode(reply).empty() ? "application/json"
                                                          : "application/problem+json";
    Array headers;
    if (exchange.reply) {
        addHeader(headers, "Content-Type", type);
    }
    if (reply.replayed) {
        addHeader(headers, "Idempotent-Replayed", "true");
    }
    Array message = harMessage(std::move(headers), reply.body);
    message.set("status", reply.status);
    message.set("statusText", "");
    message.set("redirectURL", "");
    message.set(
        "content",
        Array{{"size", std::int64_t{std::ssize(reply.body)}}, {"mimeType", type}, {"text", reply.body}});
    if (!exchange.reply) {
        message.set("_error", exchange.trouble);
    }
    return message;
}

Array harEntry(const Trace& trace, const Exchange& exchange) {
    const std::int64_t start = millisecondsAt(trace, exchange.sent);
    const std::int64_t duration = millisecondsAt(trace, exchange.ended) - start;
    const RequestSummary& request = *trace.events[exchange.sent].request;
    return {
        {"startedDateTime",
         QDateTime::fromMSecsSinceEpoch(start, QTimeZone::utc()).toString(Qt::ISODateWithMs).toStdString()},
        {"time", duration},
        {"request", harRequest(request)},
        {"response", harResponse(exchange)},
        {"cache", Object()},
        {"timings", Array{{"send", 0}, {"wait", duration}, {"receive", 0}}},
        {"comment", fmt::format("{}, account {}", exchange.attempt, request.account)}};
}

} // namespace

std::string har(const Excerpt& excerpt) {
    Array entries;
    for (const Exchange& exchange : exchangesIn(excerpt)) {
        entries.append(harEntry(excerpt.trace, exchange));
    }
    const Array log{{"version", "1.2"},
                    {"creator", Array{{"name", "idemlab"}, {"version", IDEMLAB_VERSION}}},
                    {"comment", excerpt.title() + " · " + excerpt.subtitle()},
                    {"entries", std::move(entries)}};
    return writeJson(Array{{"log", log}}) + "\n";
}

} // namespace idemlab::writers
