#include "core/payments/api/form.h"
#include "core/payments/api/stripe.h"
#include "core/values/json.h"

#include <algorithm>

namespace idemlab::live {

Response stripeError(const Response& response) {
    const Value body = parseJson(response.body).value_or(Value());
    if (body["error"].isArray()) {
        return response;
    }
    int status = response.status;
    std::string code = textOf(body, "code");
    std::string type = status >= 500 ? "api_error" : (status == 402 ? "card_error" : "invalid_request_error");
    if (code == "key-reused") {
        status = 400;
        type = "idempotency_error";
    } else if (code == "in-progress") {
        type = "idempotency_error";
        code = "idempotency_key_in_use";
    } else if (code == "not-found") {
        code = "resource_missing";
    }
    std::ranges::replace(code, '-', '_');

    const std::string detail = textOf(body, "detail");
    Array error{{"type", type},
                {"code", code.empty() ? type : code},
                {"message", detail.empty() ? shortened(response.body, 500) : detail}};
    if (code == "card_declined") {
        error.set("decline_code", "generic_decline");
        error.set("charge", body["id"]);
    }
    return {status, writeJson(Array{{"error", std::move(error)}}), response.replayed};
}

} // namespace idemlab::live
