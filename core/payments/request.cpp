#include "core/payments/request.h"

#include "core/values/json.h"
#include "core/values/text.h"

namespace idemlab {

Expected<Request> makeRequest(std::string account, std::string method, std::string path,
                              std::optional<std::string> key, std::string rawBody) {
    const std::string_view json = trimmed(rawBody).empty() ? "{}" : std::string_view(rawBody);
    auto canonical = canonicalJson(json);
    if (!canonical) {
        return fail(canonical.error());
    }
    if (!canonical->starts_with('{')) {
        return fail(R"(the body must be a JSON object, such as {"amount":5000,"currency":"USD"})");
    }
    Value body = parseJson(json).value();
    std::string endpoint = method + " " + path;
    return Request{std::move(account), std::move(method),  std::move(path), std::move(endpoint),
                   std::move(key),     std::move(rawBody), std::move(body), std::move(*canonical)};
}

std::string fingerprint(const Request& request) {
    return sha256(request.method + " " + request.path + "\n" + request.canonicalBody);
}

} // namespace idemlab
