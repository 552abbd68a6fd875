#include "core/payments/api/object_facts.h"

#include "core/payments/api/form.h"
#include "core/payments/api/stripe.h"
#include "core/payments/api/stripe_objects.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab::live {

std::optional<Refundable> ObjectFacts::refundable(const std::string& charge) const {
    const auto object = objects_.find("charges", charge);
    if (!object) {
        return std::nullopt;
    }
    return Refundable{object->effect->amount - objects_.refunded(charge), object->effect->currency};
}

Response ObjectFacts::read(const Route& route) const {
    if (!route.id.empty()) {
        const auto object = objects_.find(route.collection, route.id);
        return object ? Response{200, shown(*object)} : noSuchObject(route);
    }
    if (route.collection == "balance") {
        const Balance now = balance();
        return {200,
                writeJson(Array{{"object", "balance"}, {"balance", now.amount}, {"version", now.version}})};
    }
    return readList(route.collection);
}

Expected<ObjectPage> ObjectFacts::readPage(const std::string& collection) const {
    constexpr std::int64_t longest = 100;
    const Value& query = request_.body;
    ObjectPage page{.limit = isStripePath(request_.path) ? 10 : longest,
                    .startingAfter = textOf(query, "starting_after"),
                    .subject = textOf(query, collection == "refunds" ? "charge" : "payment_intent")};
    if (!query["limit"].isNull()) {
        page.limit = parseInteger(textOf(query, "limit")).value_or(0);
    }
    if (page.limit < 1 || page.limit > longest) {
        return fail(fmt::format("limit must be from 1 to {}.", longest));
    }
    if (!query["ending_before"].isNull()) {
        return fail("ending_before is not supported. Page with starting_after.");
    }
    if (!page.startingAfter.empty() && !objects_.find(collection, page.startingAfter)) {
        return fail(fmt::format("starting_after must be the ID of one of this account's {}.", collection));
    }
    if (const std::string intent = textOf(query, "payment_intent"); page.subject.empty() && !intent.empty()) {
        const auto charge = chargeOfIntent(objects_, intent);
        page.subject = charge ? charge->id : intent;
    }
    return page;
}

Response ObjectFacts::readList(const std::string& collection) const {
    auto page = readPage(collection);
    if (!page) {
        return invalidRequest(page.error().message);
    }
    ++page->limit;
    std::vector<ProviderObject> found = objects_.list(collection, *page);
    const bool more = std::ssize(found) == page->limit;
    if (more) {
        found.pop_back();
    }
    std::string data;
    for (const ProviderObject& object : found) {
        data.append(data.empty() ? "" : ",").append(shown(object));
    }
    return {200, fmt::format(R"({{"object":"list","data":[{}],"has_more":{},"url":{}}})", data, more,
                             writeJson(request_.path))};
}

std::string ObjectFacts::shown(const ProviderObject& object) const {
    return isStripePath(request_.path) ? currentStripeObject(object, objects_) : object.body;
}

ProviderOutcome outcomeOf(ProviderDecision decision, std::string collection, std::int64_t now) {
    ProviderOutcome outcome{std::move(decision.response)};
    if (!decision.id.empty()) {
        outcome.objects.push_back({decision.effect ? std::move(collection) : "declines",
                                   std::move(decision.id), outcome.response.body, now,
                                   std::move(decision.effect)});
    }
    return outcome;
}

Response invalidRequest(std::string_view detail) {
    return problem(400, "invalid-request", detail);
}

Response noSuchObject(const Route& route) {
    return problem(
        404, "not-found",
        fmt::format("This account has no '{}' among its {}.", shortened(route.id, 60), route.collection));
}

} // namespace idemlab::live
