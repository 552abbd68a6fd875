#pragma once

#include "core/payments/operation.h"
#include "core/payments/request.h"
#include "core/payments/response.h"

namespace idemlab {

inline constexpr std::string_view declinedCard = "4000000000000002";

/// One line of the ledger.
struct Effect {
    Operation operation = Operation::Charge;
    std::string id;
    std::string account;
    std::int64_t amount = 0; // 0 where the operation has none
    std::string currency;
    std::string subject; // the charge refunded, or the card deleted

    void walk(StateWalker& walker) { walker(operation, id, account, amount, currency, subject); }
    bool operator==(const Effect&) const = default;
};

struct Balance {
    std::int64_t amount = 0;
    std::int64_t version = 0; // how many times it has been written

    [[nodiscard]] Balance after(const Effect& effect) const;
};

struct Refundable {
    std::int64_t left = 0;
    std::string currency;
};

/// What the rules may look up about the requesting account. Each driver keeps its ledger its own way.
class ProviderFacts {
public:
    virtual ~ProviderFacts() = default;

    [[nodiscard]] virtual Balance balance() const = 0;
    /// Nothing if the account has no such charge.
    [[nodiscard]] virtual std::optional<Refundable> refundable(const std::string& charge) const = 0;
    /// The answer to a GET of an object or a list.
    [[nodiscard]] virtual Response read(const Route& route) const = 0;
};

struct ProviderDecision {
    Response response;
    std::optional<Effect> effect;
    /// The new ID in a 200 or 402. The driver remembers such a result under the provider key, if any.
    std::string id;
};

/// The provider's rules. A new ID is the operation's prefix, "_" and `idSuffix`.
[[nodiscard]] ProviderDecision decide(const Request& request, const ProviderFacts& facts,
                                      std::string_view idSuffix);

} // namespace idemlab
