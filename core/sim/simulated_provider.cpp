#include "core/sim/simulated_provider.h"

#include "core/values/json.h"

#include <algorithm>
#include <limits>

namespace idemlab {

class SimulatedProvider::Facts final : public ProviderFacts {
public:
    Facts(const std::vector<LedgerLine>& ledger, const std::string& account)
        : ledger_(ledger), account_(account) {}

    [[nodiscard]] Balance balance() const override {
        Balance balance;
        for (const LedgerLine& line : ledger_) {
            balance = line.effect.account == account_ ? balance.after(line.effect) : balance;
        }
        return balance;
    }

    // A charge that the run did not make counts as an older one, large enough for any refund.
    [[nodiscard]] std::optional<Refundable> refundable(const std::string& charge) const override {
        const auto made =
            std::ranges::find(ledger_, charge, [](const LedgerLine& line) { return line.effect.id; });
        if (made == ledger_.end()) {
            return Refundable{std::numeric_limits<std::int64_t>::max(), ""};
        }
        if (made->effect.operation != Operation::Charge || made->effect.account != account_) {
            return std::nullopt;
        }
        Refundable result{made->effect.amount, made->effect.currency};
        for (auto later = made; later != ledger_.end(); ++later) {
            const bool refundsIt =
                later->effect.operation == Operation::Refund && later->effect.subject == charge;
            result.left -= refundsIt ? later->effect.amount : 0;
        }
        return result;
    }

    [[nodiscard]] Response read(const Route& route) const override {
        if (route.collection == "balance") {
            const Balance now = balance();
            return {200, writeJson(Array{
                             {"object", "balance"}, {"balance", now.amount}, {"version", now.version}})};
        }
        const auto made = findRoute("POST", "/api/v1/" + route.collection);
        std::string list;
        for (auto line = ledger_.rbegin(); made && line != ledger_.rend(); ++line) {
            if (line->effect.account == account_ && line->effect.operation == made->operation) {
                if (line->effect.id == route.id) {
                    return {200, line->receipt};
                }
                list += (list.empty() ? "" : ",") + line->receipt;
            }
        }
        return route.id.empty() ? Response{200, R"({"object":"list","data":[)" + list + "]}"}
                                : problem(404, "not-found", "This account has no such object.");
    }

private:
    const std::vector<LedgerLine>& ledger_;
    const std::string& account_;
};

const SimulatedProvider::KeyRecord* SimulatedProvider::findKey(const Cast& cast, const std::string& key,
                                                               std::int64_t now) const {
    const auto found = std::ranges::find(keys_, key, &KeyRecord::key);
    const auto& lifetime = cast.provider.keyLifetime;
    return found == keys_.end() || (lifetime && now - found->time >= *lifetime) ? nullptr : &*found;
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
        decide(request, Facts(ledger_, request.account), std::to_string(idsIssued_ + 1));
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
        std::erase_if(keys_, [&](const KeyRecord& expired) { return expired.key == *outcome.key; });
        keys_.push_back({*outcome.key, outcome.response, outcome.intent,
                         cast.provider.comparePayload ? fingerprint(request) : "",
                         cast.provider.keyLifetime ? now : 0});
    }
    if (outcome.effect && cast.consultsLedger) {
        ledger_.push_back({*outcome.effect, outcome.response.body});
    }
}

} // namespace idemlab
