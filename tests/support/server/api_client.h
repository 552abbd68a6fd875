#pragma once

#include "core/server/client/http_client.h"
#include "core/values/json.h"

#include <future>

namespace idemlab::testing {

inline constexpr std::string_view usualCharge = R"({"amount":5000,"currency":"USD"})";

/// A reply, whose status is 0 if the connection gave none.
struct ApiReply : live::HttpReply {
    [[nodiscard]] Value json() const { return parseJson(body).value_or(Value()); }
    [[nodiscard]] std::string header(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view member) const;
    [[nodiscard]] bool replayed() const { return header("Idempotent-Replayed") == "true"; }
};

[[nodiscard]] std::vector<ApiReply> sendTogether(const std::vector<live::HttpCall>& calls);

/// Calls a server on loopback, over a new socket each time.
class ApiClient {
public:
    int port = 0;

    [[nodiscard]] std::string url(std::string_view target = {}) const;
    [[nodiscard]] live::HttpCall request(std::string method, std::string_view target,
                                         live::HttpHeaders headers = {}, std::string_view body = {}) const;
    [[nodiscard]] live::HttpCall chargeRequest(std::string key, std::string_view body = usualCharge) const;

    ApiReply call(std::string method, std::string_view target, live::HttpHeaders headers = {},
                  std::string_view body = {}) const;
    ApiReply charge(std::string key, std::string_view body = usualCharge) const;
    [[nodiscard]] std::future<ApiReply> chargeLater(std::string key) const;
    [[nodiscard]] Value get(std::string_view target) const { return call("GET", target).json(); }

    /// These two throw if the server refuses.
    void arm(std::string_view fault) const;
    void advanceClock(int seconds) const;
    void release() const { call("DELETE", "/_idemlab/faults"); }
    [[nodiscard]] int held() const;
    [[nodiscard]] int charges(const std::string& key = {}) const;
};

} // namespace idemlab::testing
