#include "tests/support/server/api_client.h"

#include "core/payments/api/form.h"

#include <fmt/format.h>

namespace idemlab::testing {
namespace {

void expectAccepted(const ApiReply& reply) {
    if (reply.status != 200) {
        throw std::runtime_error(fmt::format("the server answered {} {}", reply.status, reply.body));
    }
}

} // namespace

std::string ApiReply::header(std::string_view name) const {
    return std::string(findHeader(headers, name).value_or(""));
}

std::string ApiReply::text(std::string_view member) const {
    return live::textOf(json(), member);
}

std::vector<ApiReply> sendTogether(const std::vector<live::HttpCall>& calls) {
    std::vector<ApiReply> replies;
    for (live::HttpOutcome& outcome : callTogether(calls, std::chrono::seconds(60))) {
        replies.push_back({std::move(outcome.reply)});
    }
    return replies;
}

std::string ApiClient::url(std::string_view target) const {
    return fmt::format("http://127.0.0.1:{}{}", port, target);
}

live::HttpCall ApiClient::request(std::string method, std::string_view target, live::HttpHeaders headers,
                                  std::string_view body) const {
    return {std::move(method), live::parseUrl(url(target)).value(), std::move(headers), std::string(body)};
}

live::HttpCall ApiClient::chargeRequest(std::string key, std::string_view body) const {
    return request("POST", "/api/v1/charges", {{"Idempotency-Key", std::move(key)}}, body);
}

ApiReply ApiClient::call(std::string method, std::string_view target, live::HttpHeaders headers,
                         std::string_view body) const {
    return sendTogether({request(std::move(method), target, std::move(headers), body)}).front();
}

ApiReply ApiClient::charge(std::string key, std::string_view body) const {
    return sendTogether({chargeRequest(std::move(key), body)}).front();
}

std::future<ApiReply> ApiClient::chargeLater(std::string key) const {
    return std::async(std::launch::async,
                      [client = *this, key = std::move(key)] { return client.charge(key); });
}

void ApiClient::arm(std::string_view fault) const {
    expectAccepted(call("POST", "/_idemlab/faults", {}, fault));
}

void ApiClient::advanceClock(int seconds) const {
    expectAccepted(call("POST", "/_idemlab/clock", {}, writeJson(Array{{"advance", seconds}})));
}

int ApiClient::held() const {
    return static_cast<int>(get("/_idemlab/faults")["held"].asInt());
}

int ApiClient::charges(const std::string& key) const {
    const ApiReply ledger = call("GET", "/_idemlab/ledger?limit=0" + (key.empty() ? "" : "&key=" + key));
    expectAccepted(ledger);
    const Value count = ledger.json()["counts"]["charge"];
    return count.isNull() ? 0 : static_cast<int>(count.asInt());
}

} // namespace idemlab::testing
