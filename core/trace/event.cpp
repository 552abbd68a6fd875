#include "core/trace/event.h"

#include "core/payments/card.h"

namespace idemlab {

RequestSummary summarise(const Request& request) {
    const auto route = findRoute(request.method, request.path);
    const Value& amount = request.body["amount"];
    const Value& currency = request.body["currency"];
    return {.account = request.account,
            .method = request.method,
            .path = request.path,
            .key = request.key,
            .body = maskCard(request.rawBody, cardNumber(request)),
            .operation = route ? route->operation : Operation::Read,
            .amount = amount.isInt() ? amount.asInt() : 0,
            .currency = currency.isString() ? upperCase(currency.asString()) : ""};
}

} // namespace idemlab
