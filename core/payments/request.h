#pragma once

#include "core/values/error.h"
#include "core/values/value.h"

#include <optional>

namespace idemlab {

struct Request {
    std::string account;
    std::string method;
    std::string path;
    std::string endpoint; // the scope of a key, such as "POST /api/v1/charges"
    std::optional<std::string> key;
    std::string rawBody;
    Value body;                // always an array
    std::string canonicalBody; // RFC 8785; "{}" when there is no body
};

/// A request whose body is a JSON object, or empty.
[[nodiscard]] Expected<Request> makeRequest(std::string account, std::string method, std::string path,
                                            std::optional<std::string> key, std::string rawBody);

/// SHA-256 of "METHOD path\n" followed by the canonical body.
[[nodiscard]] std::string fingerprint(const Request& request);

} // namespace idemlab
