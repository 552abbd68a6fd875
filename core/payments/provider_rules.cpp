#include "core/payments/provider_rules.h"

#include "core/payments/card.h"
#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace idemlab {
namespace {

Expected<void> readAmount(const Value& body, Effect& effect, bool required) {
    const Value& amount = body["amount"];
    if (amount.isInt() && amount.asInt() > 0) {
        effect.amount = amount.asInt();
    } else if (required || !amount.isNull()) {
        return fail("amount must be a positive integer of minor units, such as 5000.");
    }
    return {};
}

Expected<void> readCurrency(const Value& body, Effect& effect, bool required) {
    const Value& currency = body["currency"];
    const std::string code = currency.isString() ? upperCase(currency.asString()) : "";
    if (code.size() == 3 && std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        effect.currency = code;
    } else if (required || !currency.isNull()) {
        return fail("currency must be a three-letter code, such as USD.");
    }
    return {};
}

Expected<void> readRefund(const Value& body, const ProviderFacts& facts, Effect& effect) {
    const Value& charge = body["charge"];
    const auto refundable = charge.isString() ? facts.refundable(charge.asString()) : std::nullopt;
    if (!refundable) {
        return fail("charge must be the ID of one of this account's charges.");
    }
    if (effect.amount > refundable->left) {
        return fail(fmt::format("amount is more than the {} that is left of the charge.", refundable->left));
    }
    effect.subject = charge.asString();
    effect.currency = refundable->currency.empty() ? effect.currency : refundable->currency;
    return {};
}

bool writesBalance(Operation operation) {
    return operation == Operation::SetBalance || operation == Operation::AddBalance;
}

Expected<void> checkBalanceChange(const Value& body, const ProviderFacts& facts, const Effect& effect) {
    if (!body["if_version"].isNull() && !body["if_version"].isInt()) {
        return fail("if_version must be an integer.");
    }
    if (effect.operation == Operation::AddBalance &&
        effect.amount > std::numeric_limits<std::int64_t>::max() - facts.balance().amount) {
        return fail("amount would make the balance too large.");
    }
    return {};
}

Expected<void> readEffect(const Value& body, const ProviderFacts& facts, Effect& effect) {
    const bool isCharge = effect.operation == Operation::Charge;
    const bool isRefund = effect.operation == Operation::Refund;
    const bool isBalance = writesBalance(effect.operation);
    return readAmount(body, effect, isCharge || isRefund || isBalance)
        .and_then([&] { return readCurrency(body, effect, isCharge); })
        .and_then([&] { return isRefund ? readRefund(body, facts, effect) : Expected<void>(); })
        .and_then([&] { return isBalance ? checkBalanceChange(body, facts, effect) : Expected<void>(); });
}

Response receipt(const Effect& effect, const ProviderFacts& facts) {
    Array body{{"id", effect.id}, {"object", nameOf(effect.operation)}};
    if (effect.amount > 0) {
        body.set("amount", effect.amount);
    }
    if (!effect.currency.empty()) {
        body.set("currency", effect.currency);
    }
    if (!effect.subject.empty()) {
        body.set(effect.operation == Operation::Refund ? "charge" : "card", effect.subject);
    }
    if (writesBalance(effect.operation)) {
        const Balance balance = facts.balance().after(effect);
        body.set("balance", balance.amount);
        body.set("version", balance.version);
    }
    return {200, writeJson(std::move(body))};
}

Response decline(const std::string& id) {
    Value body = parseJson(problem(402, "card_declined", "The card was declined.").body).value();
    body.mutableArray().set("id", id);
    return {402, writeJson(body)};
}

} // namespace

Balance Balance::after(const Effect& effect) const {
    if (!writesBalance(effect.operation)) {
        return *this;
    }
    return {effect.amount + (effect.operation == Operation::AddBalance ? amount : 0), version + 1};
}

ProviderDecision decide(const Request& request, const ProviderFacts& facts, std::string_view idSuffix) {
    const auto route = findRoute(request.method, request.path);
    if (!route) {
        return {problem(404, "not-found", route.error().message)};
    }
    if (route->operation == Operation::Read) {
        return {facts.read(*route)};
    }
    const std::string id = fmt::format("{}_{}", idPrefix(route->operation), idSuffix);
    Effect effect{.operation = route->operation, .id = id, .account = request.account, .subject = route->id};
    if (const auto valid = readEffect(request.body, facts, effect); !valid) {
        return {problem(400, "invalid-request", valid.error().message)};
    }
    if (cardNumber(request) == declinedCard) {
        return {decline(id), std::nullopt, id};
    }
    const Value& version = request.body["if_version"];
    if (writesBalance(effect.operation) && version.isInt() && version.asInt() != facts.balance().version) {
        return {problem(412, "stale-version", "The balance has changed since that version.")};
    }
    return {receipt(effect, facts), effect, id};
}

} // namespace idemlab
