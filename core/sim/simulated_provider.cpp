#include "core/sim/simulated_provider.h"

#include "core/values/json.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace idemlab {

class SimulatedProvider::Facts final : public ProviderFacts {
public:
    Facts(const SimulatedProvider& provider, const std::string& account)
        : provider_(provider), account_(account) {}

    [[nodiscard]] Balance balance() const override {
        const auto found = provider_.balances_.find(account_);
        return found == provider_.balances_.end() ? Balance() : found->second;
    }

    // A charge that the run did not make counts as an older one, large enough for any refund.
    [[nodiscard]] std::optional<Refundable> refundable(const std::string& charge) const override {
        const LedgerLine* const made = lineOf(charge);
        if (made == nullptr) {
            return Refundable{std::numeric_limits<std::int64_t>::max(), ""};
        }
        if (made->effect.operation != Operation::Charge || made->effect.account != account_) {
            return std::nullopt;
        }
        return Refundable{made->effect.amount - made->refunded, made->effect.currency};
    }

    [[nodiscard]] Response read(const Route& route) const override {
        if (route.collection == "balance") {
            const Balance now = balance();
            return {200, writeJson(Array{
                             {"object", "balance"}, {"balance", now.amount}, {"version", now.version}})};
        }
        const auto made = findRoute("POST", "/api/v1/" + route.collection);
        const auto isListed = [&](const LedgerLine& line) {
            return made && line.effect.account == account_ && line.effect.operation == made->operation;
        };
        if (!route.id.empty()) {
            const LedgerLine* const line = lineOf(route.id);
            return line != nullptr && isListed(*line)
                       ? Response{200, line->receipt}
                       : problem(404, "not-found", "This account has no such object.");
        }
        std::string list;
        for (const LedgerLine& line : provider_.ledger_ | std::views::reverse) {
            if (isListed(line)) {
                list += (list.empty() ? "" : ",") + line.receipt;
            }
        }
        return {200, R"({"object":"list","data":[)" + list + "]}"};
    }

private:
    [[nodiscard]] const LedgerLine* lineOf(const std::string& id) const {
        const auto found = provider_.placeOfId_.find(id);
        return found == provider_.placeOfId_.end() ? nullptr : &provider_.ledger_[found->second];
    }

    const SimulatedProvider& provider_;
    const std::string& account_;
};

const SimulatedProvider::KeyRecord* SimulatedProvider::findKey(const Cast& cast, const std::string& key,
                                                               std::int64_t now) const {
    const Value* const place = placeOfKey_.asArray().find(key);
    const KeyRecord* const found = place != nullptr ? &keys_[place->asInt()] : nullptr;
    const auto& lifetime = cast.provider.keyLifetime;
    return found != nullptr && lifetime && now - found->time >= *lifetime ? nullptr : found;
}

ProviderOutcome SimulatedProvider::execute(const Cast& cast, std::size_t intent, const Request& request,
                                           const std::optional<std::string>& key, std::int64_t now) const {
    if (const KeyRecord* const seen = key ? findKey(cast, *key, now) : nullptr) {
        if (cast.provider.comparePayload && seen->fingerprint != fingerprint(request)) {
            return {.response = problem(422, "key-reused"), .intent = intent, .isResult = false};
        }
        return {.response = {seen->response.status, seen->response.body, true}, .intent = seen->intent};
    }
    if (const auto& refusal = cast.intents[intent].refusal) {
        return {.response = *refusal, .intent = intent};
    }
    ProviderDecision decision =
        decide(request, Facts(*this, request.account), std::to_string(idsIssued_ + 1));
    const bool hasNewId = !decision.id.empty();
    return {std::move(decision.response), std::move(decision.effect),
            hasNewId && cast.provider.keys ? key : std::nullopt, intent, hasNewId};
}

std::optional<Response> SimulatedProvider::lookup(const Cast& cast, const std::string& key,
                                                  std::int64_t now) const {
    const KeyRecord* const seen = findKey(cast, key, now);
    return seen != nullptr ? std::optional(Response{seen->response.status, seen->response.body, true})
                           : std::nullopt;
}

void SimulatedProvider::commit(const Cast& cast, const Request& request, const ProviderOutcome& outcome,
                               std::int64_t now) {
    if (outcome.key) {
        Value& place = placeOfKey_.mutableArray().slot(*outcome.key);
        if (place.isNull()) {
            place = std::int64_t{std::ssize(keys_)};
            keys_.emplace_back();
        }
        keys_[place.asInt()] = {outcome.response, outcome.intent,
                                cast.provider.comparePayload ? fingerprint(request) : "",
                                cast.provider.keyLifetime ? now : 0};
    }
    if (outcome.effect && cast.consultsLedger) {
        enter(*outcome.effect, outcome.response.body);
    }
}

void SimulatedProvider::enter(const Effect& effect, const std::string& receipt) {
    const auto subject = placeOfId_.find(effect.subject);
    if (effect.operation == Operation::Refund && subject != placeOfId_.end()) {
        ledger_[subject->second].refunded += effect.amount;
    }
    Balance& balance = balances_[effect.account];
    balance = balance.after(effect);
    placeOfId_.emplace(effect.id, ledger_.size());
    ledger_.push_back({effect, receipt});
}

} // namespace idemlab
