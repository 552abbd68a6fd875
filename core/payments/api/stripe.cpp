#include "core/payments/api/stripe.h"

#include "core/payments/api/form.h"
#include "core/payments/api/object_facts.h"
#include "core/payments/api/stripe_objects.h"
#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {
namespace {

constexpr std::string_view stripeRoot = "/v1/";
constexpr std::string_view intents = "payment_intents";

/// The card that the fields name, where Stripe's test tokens stand for test numbers.
std::string stripeCard(const Value& fields) {
    for (const std::string_view name : {"source", "payment_method", "card"}) {
        const std::string card =
            fields[name].isArray() ? textOf(fields[name], "number") : textOf(fields, name);
        if (!card.empty()) {
            return card.find("_chargeDeclined") != std::string::npos ? std::string(declinedCard) : card;
        }
    }
    return textOf(fields["payment_method_data"]["card"], "number");
}

Expected<void> checkEchoedFields(const Value& fields) {
    const auto isShortText = [](const Value& value, std::size_t most) {
        return value.isNull() || (value.isString() && shortened(value.asString(), most) == value.asString());
    };
    const auto isEntry = [&](const Array::Entry& entry) {
        return isShortText(keyText(entry.key), 40) && isShortText(entry.value, 500);
    };
    const Value& metadata = fields["metadata"];
    if (metadata.isArray()
            ? metadata.asArray().size() > 50 || !std::ranges::all_of(metadata.asArray(), isEntry)
            : !textOf(fields, "metadata").empty()) {
        return fail("metadata takes up to 50 fields such as metadata[order]=7, with names of up to 40 "
                    "characters and values of up to 500.");
    }
    for (const std::string_view name : {"description", "customer", "payment_method", "reason"}) {
        if (!isShortText(fields[name], 1000)) {
            return fail(fmt::format("{} must be text of up to 1000 characters.", name));
        }
    }
    return {};
}

class StripeCall {
public:
    StripeCall(const Request& request, const AccountObjects& objects, const Minting& minting)
        : request_(request), objects_(objects), minting_(minting), facts_(request, objects) {}

    [[nodiscard]] ProviderOutcome perform(const Route& route) const {
        if (route.operation == Operation::Read) {
            return {facts_.read(route)};
        }
        if (const auto valid = checkEchoedFields(request_.body); !valid) {
            return {invalidRequest(valid.error().message)};
        }
        if (route.collection == intents) {
            return route.id.empty() ? createIntent() : confirmStored(route);
        }
        return route.operation == Operation::Refund ? refund() : charge(request_.body, {});
    }

private:
    [[nodiscard]] ProviderOutcome ask(const std::string& collection, Array fields) const {
        const Request plain{.account = request_.account,
                            .method = "POST",
                            .path = "/api/v1/" + collection,
                            .body = std::move(fields)};
        return outcomeOf(decide(plain, facts_, minting_.idSuffix), collection, minting_.now);
    }

    [[nodiscard]] ProviderOutcome dressed(ProviderOutcome outcome, const Value& fields) const {
        if (outcome.response.succeeded()) {
            ProviderObject& object = outcome.objects.front();
            object.body = stripeEffectObject(object, fields, 0);
            outcome.response.body = object.body;
        }
        return outcome;
    }

    [[nodiscard]] ProviderOutcome charge(const Value& fields, const std::string& intent) const {
        ProviderOutcome outcome = ask(
            "charges",
            {{"amount", fields["amount"]}, {"currency", fields["currency"]}, {"card", stripeCard(fields)}});
        if (outcome.response.succeeded()) {
            outcome.objects.front().effect->subject = intent;
        }
        return dressed(std::move(outcome), fields);
    }

    [[nodiscard]] ProviderOutcome refund() const {
        const Value& fields = request_.body;
        std::string chargeId = textOf(fields, "charge");
        if (const auto paid = chargeOfIntent(objects_, textOf(fields, "payment_intent"));
            paid && chargeId.empty()) {
            chargeId = paid->id;
        }
        Value amount = fields["amount"];
        if (amount.isNull()) {
            const auto refundable = facts_.refundable(chargeId);
            if (refundable && refundable->left == 0) {
                return {problem(400, "charge_already_refunded", "Nothing is left of the charge to refund.")};
            }
            // For an unknown charge any amount will do: the rules then say what is wrong.
            amount = refundable ? refundable->left : 1;
        }
        return dressed(ask("refunds", {{"charge", chargeId}, {"amount", amount}}), fields);
    }

    [[nodiscard]] ProviderOutcome createIntent() const {
        const Value& fields = request_.body;
        ProviderOutcome trial =
            ask("charges", {{"amount", fields["amount"]}, {"currency", fields["currency"]}});
        if (!trial.response.succeeded()) {
            return trial;
        }
        ProviderObject intent{std::string(intents), "pi_" + minting_.idSuffix, {}, minting_.now};
        intent.body = stripeIntentObject(intent, fields, std::nullopt);
        ProviderOutcome outcome =
            textOf(fields, "confirm") == "true" ? confirm(intent) : ProviderOutcome{{200, intent.body}};
        if (outcome.response.status != 400) {
            outcome.objects.push_back(std::move(intent));
        }
        return outcome;
    }

    [[nodiscard]] ProviderOutcome confirmStored(const Route& route) const {
        const auto intent = objects_.find(route.collection, route.id);
        if (!intent) {
            return {noSuchObject(route)};
        }
        if (chargeOfIntent(objects_, intent->id)) {
            return {problem(400, "payment_intent_unexpected_state",
                            "This payment intent has already succeeded, so it cannot be confirmed again.")};
        }
        return confirm(*intent);
    }

    [[nodiscard]] ProviderOutcome confirm(const ProviderObject& intent) const {
        Value fields = parseJson(intent.body).value_or(Array());
        if (!stripeCard(request_.body).empty()) {
            for (const std::string_view name : {"source", "payment_method", "card", "payment_method_data"}) {
                fields.mutableArray().set(name, request_.body[name]);
            }
        }
        if (stripeCard(fields).empty()) {
            return {problem(400, "payment_intent_unexpected_state",
                            "Confirming needs a payment method, such as payment_method=pm_card_visa.")};
        }
        ProviderOutcome outcome = charge(fields, intent.id);
        if (outcome.response.succeeded()) {
            outcome.response.body = stripeIntentObject(intent, fields, outcome.objects.front());
        }
        return outcome;
    }

    const Request& request_;
    const AccountObjects& objects_;
    const Minting& minting_;
    ObjectFacts facts_;
};

} // namespace

bool isStripePath(std::string_view path) {
    return path.starts_with(stripeRoot) || path == "/v1";
}

Expected<Route> findStripeRoute(std::string_view method, std::string_view path) {
    constexpr std::string_view confirming = "/confirm";
    std::string_view rest = path.substr(std::min(stripeRoot.size(), path.size()));
    const bool confirms = rest.ends_with(confirming);
    rest.remove_suffix(confirms ? confirming.size() : 0);
    const std::string_view collection = rest.substr(0, rest.find('/'));
    const std::string_view id = rest.substr(std::min(collection.size() + 1, rest.size()));

    const bool known = collection == "charges" || collection == "refunds" || collection == intents;
    const bool reads = method == "GET" && !confirms;
    const bool writes = method == "POST" && (confirms ? collection == intents && !id.empty() : id.empty());
    if (known && (reads || writes) && id.find('/') == std::string_view::npos) {
        const Operation written = collection == "refunds" ? Operation::Refund : Operation::Charge;
        return Route{reads ? Operation::Read : written, std::string(collection), std::string(id)};
    }
    return fail(fmt::format("the provider has no route '{} {}'. Under /v1 it has charges, refunds and "
                            "payment_intents, and payment_intents/{{id}}/confirm",
                            shortened(method, 20), shortened(path, 80)));
}

ProviderOutcome performStripe(const Request& request, const AccountObjects& objects, const Minting& minting) {
    const auto route = findStripeRoute(request.method, request.path);
    if (!route) {
        return {problem(404, "not-found", route.error().message)};
    }
    return StripeCall(request, objects, minting).perform(*route);
}

} // namespace idemlab::live
