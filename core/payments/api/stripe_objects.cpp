#include "core/payments/api/stripe_objects.h"

#include "core/payments/api/form.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

std::string textOrNull(const std::string& text) {
    return text.empty() ? "null" : writeJson(text);
}

// Written by hand because an empty PHP array, or one with the names 0 and 1, would become a JSON list.
std::string metadataObject(const Value& fields) {
    std::string members;
    if (const Value& metadata = fields["metadata"]; metadata.isArray()) {
        for (const auto& [key, value] : metadata.asArray()) {
            members +=
                fmt::format("{}{}:{}", members.empty() ? "" : ",", writeJson(keyText(key)), writeJson(value));
        }
    }
    return "{" + members + "}";
}

std::string paymentMembers(const Value& fields) {
    return fmt::format(R"("customer":{},"description":{},"livemode":false,"metadata":{},"payment_method":{})",
                       textOrNull(textOf(fields, "customer")), textOrNull(textOf(fields, "description")),
                       metadataObject(fields), textOrNull(textOf(fields, "payment_method")));
}

} // namespace

std::string stripeEffectObject(const ProviderObject& object, const Value& fields, std::int64_t refunded) {
    const Effect& effect = *object.effect;
    const std::string common = fmt::format(
        R"("id":"{}","object":"{}","amount":{},"currency":"{}","created":{},"status":"succeeded")", object.id,
        nameOf(effect.operation), effect.amount, lowerCase(effect.currency), object.created);
    if (effect.operation == Operation::Refund) {
        return fmt::format(R"({{{},"charge":"{}","metadata":{},"reason":{}}})", common, effect.subject,
                           metadataObject(fields), textOrNull(textOf(fields, "reason")));
    }
    return fmt::format(R"({{{},"amount_captured":{},"amount_refunded":{},"captured":true,"paid":true,)"
                       R"("refunded":{},"payment_intent":{},{}}})",
                       common, effect.amount, refunded, refunded == effect.amount, textOrNull(effect.subject),
                       paymentMembers(fields));
}

std::string stripeIntentObject(const ProviderObject& intent, const Value& fields,
                               const std::optional<ProviderObject>& charge) {
    const std::string_view unpaid =
        textOf(fields, "payment_method").empty() ? "requires_payment_method" : "requires_confirmation";
    return fmt::format(R"({{"id":"{0}","object":"payment_intent","amount":{1},"currency":{2},"created":{3},)"
                       R"("status":"{4}","amount_received":{5},"client_secret":"{0}_secret_test",)"
                       R"("latest_charge":{6},{7}}})",
                       intent.id, writeJson(fields["amount"]),
                       writeJson(lowerCase(textOf(fields, "currency"))), intent.created,
                       charge ? "succeeded" : unpaid, charge ? charge->effect->amount : 0,
                       textOrNull(charge ? charge->id : ""), paymentMembers(fields));
}

std::string currentStripeObject(const ProviderObject& object, const AccountObjects& objects) {
    Value fields = parseJson(object.body).value_or(Array());
    if (object.effect) {
        return stripeEffectObject(object, fields, objects.refunded(object.id));
    }
    const auto charge = chargeOfIntent(objects, object.id);
    if (charge) {
        fields.mutableArray().set("payment_method",
                                  parseJson(charge->body).value_or(Value())["payment_method"]);
    }
    return stripeIntentObject(object, fields, charge);
}

std::optional<ProviderObject> chargeOfIntent(const AccountObjects& objects, const std::string& intent) {
    if (intent.empty()) {
        return std::nullopt;
    }
    std::vector<ProviderObject> charges = objects.list("charges", {.subject = intent});
    return charges.empty() ? std::nullopt : std::optional(std::move(charges.front()));
}

} // namespace idemlab::live
