#pragma once

#include "core/server/net/http.h"
#include "core/server/verify/report.h"
#include "core/values/error.h"

#include <chrono>
#include <functional>
#include <stop_token>

namespace idemlab::live {

inline constexpr std::string_view defaultVerifyBody = R"({"amount":5000,"currency":"USD"})";

struct VerifyOptions {
    std::string url;
    std::string ledger; // an idemlab server that the endpoint uses as its provider; may be empty
    std::string body{defaultVerifyBody};
    std::vector<std::string> headers;      // each "Name: value"
    std::vector<std::string> otherAccount; // headers that replace those of their name
    std::string idField = "id";            // dots lead into nested objects
    std::vector<Check> skipped;
    std::chrono::milliseconds timeout = std::chrono::seconds(10);
    bool allowRemote = false;
};

/// Tests a real endpoint, and so makes real charges. Only bad options give an error, and then nothing was
/// sent. `onCheck` hears of each check as it ends.
[[nodiscard]] Expected<VerifyReport>
verifyEndpoint(const VerifyOptions& options, const std::function<void(const CheckReport&)>& onCheck = {},
               const std::stop_token& stop = {});

} // namespace idemlab::live
