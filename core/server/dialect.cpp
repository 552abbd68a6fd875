#include "core/server/dialect.h"

#include "core/payments/api/form.h"
#include "core/payments/api/headers.h"
#include "core/payments/api/stripe.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

using OptionalKey = std::optional<std::string>;

tl::unexpected<Response> refused(int status, std::string_view code, std::string_view detail) {
    return tl::unexpected(problem(status, code, detail));
}

Expected<Route> routeInDialect(std::string_view method, std::string_view path) {
    return isStripePath(path) ? findStripeRoute(method, path) : findRoute(method, path);
}

std::string allowedMethods(std::string_view path) {
    std::string allowed;
    for (const char* method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
        if (routeInDialect(method, path)) {
            allowed.append(allowed.empty() ? "" : ", ").append(method);
        }
    }
    return allowed;
}

Expected<OptionalKey> readKey(const HttpRequest& request, bool stripe) {
    const auto field = findHeader(request.headers, "Idempotency-Key");
    if (!field || (stripe && field->empty())) {
        return std::nullopt;
    }
    if (countHeaders(request.headers, "Idempotency-Key") > 1) {
        return fail("the header is given more than once.");
    }
    return stripe ? parsePlainKey(*field) : parseKey(*field);
}

Expected<OptionalKey> readProviderKey(const HttpRequest& request, const std::string& account) {
    const auto field = findHeader(request.headers, "Idemlab-Provider-Key");
    if (!field) {
        return std::nullopt;
    }
    return percentDecoded(*field, false).map([&](const std::string& key) {
        return callerProviderKey(account, key);
    });
}

} // namespace

tl::expected<std::string, Response> readAccount(const HttpRequest& request) {
    const auto authorization = findHeader(request.headers, "Authorization");
    if (!authorization && isStripePath(request.path())) {
        return refused(401, "api-key-missing",
                       "Send an API key, as in 'Authorization: Bearer sk_test_local'. Any will do.");
    }
    if (countHeaders(request.headers, "Authorization") > 1) {
        return refused(401, "invalid-credential", "Authorization is given more than once.");
    }
    auto account = authorization ? accountOf(*authorization) : std::string(anonymousAccount);
    if (!account) {
        return refused(401, "invalid-credential", account.error().message);
    }
    return std::move(*account);
}

std::string callerProviderKey(const std::string& account, const std::string& key) {
    return fmt::format("caller {} {}", account, key);
}

tl::expected<ApiCall, Response> readApiCall(HttpRequest& request, LiveClock& clock) {
    std::string path(request.path());
    const bool stripe = isStripePath(path);
    auto account = readAccount(request);
    if (!account) {
        return tl::unexpected(account.error());
    }
    if (const auto route = routeInDialect(request.method, path); !route) {
        const std::string allowed = allowedMethods(path);
        return allowed.empty() ? refused(404, "not-found", route.error().message)
                               : refused(405, "method-not-allowed", "This path takes " + allowed + ".");
    }
    auto key = readKey(request, stripe);
    auto providerKey = readProviderKey(request, *account);
    if (!key || !providerKey) {
        return refused(400, "invalid-key",
                       key ? "Idemlab-Provider-Key: " + providerKey.error().message
                           : "Idempotency-Key: " + key.error().message);
    }
    if (stripe && !*key) {
        *key = clock.token();
    }
    const bool reads = request.method == "GET";
    auto made = (stripe || reads ? makeFormRequest : makeRequest)(
        std::move(*account), request.method, std::move(path), std::move(*key),
        reads ? std::string(request.query()) : std::move(request.body));
    if (!made) {
        const Error& error = made.error();
        return refused(400, "invalid-request",
                       error.line > 0
                           ? fmt::format("{} (line {}, column {}). This API takes JSON; forms go to /v1.",
                                         error.message, error.line, error.column)
                           : error.message);
    }
    if (stripe) {
        made->endpoint = "/v1";
    }
    return ApiCall{std::move(*made), std::move(*providerKey)};
}

HttpReply inDialect(std::string_view path, Response response) {
    const bool failed = response.status >= 400;
    const bool stripe = isStripePath(path);
    if (failed && stripe) {
        response = stripeError(response);
    }
    const bool isProblem = failed && response.body.starts_with(R"({"type":)");
    HttpReply reply{response.status,
                    {{"Content-Type", isProblem ? "application/problem+json" : "application/json"}},
                    std::move(response.body)};
    if (response.replayed) {
        reply.headers.push_back({"Idempotent-Replayed", "true"});
    }
    if (reply.status == 405) {
        reply.headers.push_back({"Allow", allowedMethods(path)});
    }
    if (reply.status == 401) {
        reply.headers.push_back({"WWW-Authenticate", "Bearer realm=\"idemlab\""});
    }
    const bool passing = (reply.status == 409 || reply.status == 503) && !response.replayed;
    if (passing) {
        reply.headers.push_back({"Retry-After", "1"});
    }
    if (failed && stripe && (passing || response.replayed)) {
        reply.headers.push_back({"Stripe-Should-Retry", passing ? "true" : "false"});
    }
    return reply;
}

} // namespace idemlab::live
