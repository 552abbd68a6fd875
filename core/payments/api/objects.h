#pragma once

#include "core/payments/provider_rules.h"

namespace idemlab::live {

/// Something that the live provider keeps: an effect, a payment intent or a decline.
struct ProviderObject {
    std::string collection;
    std::string id;
    std::string body; // JSON
    std::int64_t created = 0;
    std::optional<Effect> effect;
};

struct ObjectPage {
    std::int64_t limit = 1;
    std::string startingAfter;
    std::string subject; // only refunds of this charge, or charges of this payment intent
};

/// The objects of the requesting account.
class AccountObjects {
public:
    virtual ~AccountObjects() = default;

    [[nodiscard]] virtual Balance balance() const = 0;
    [[nodiscard]] virtual std::int64_t refunded(const std::string& charge) const = 0;
    [[nodiscard]] virtual std::optional<ProviderObject> find(const std::string& collection,
                                                             const std::string& id) const = 0;
    /// Newest first.
    [[nodiscard]] virtual std::vector<ProviderObject> list(const std::string& collection,
                                                           const ObjectPage& page) const = 0;
};

struct ProviderOutcome {
    Response response;
    /// What to keep. If there is any, the response is remembered under the provider key.
    std::vector<ProviderObject> objects;
};

/// What a new object takes from the driver.
struct Minting {
    std::string idSuffix;
    std::int64_t now = 0;
};

/// The provider's rules for a request in either dialect. A read takes its query as its body.
[[nodiscard]] ProviderOutcome perform(const Request& request, const AccountObjects& objects,
                                      const Minting& minting);

} // namespace idemlab::live
