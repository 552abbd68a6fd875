#pragma once

#include "core/payments/api/objects.h"

namespace idemlab::live {

/// Shows an account's objects to the provider's rules, and answers one request's reads from them.
class ObjectFacts final : public ProviderFacts {
public:
    ObjectFacts(const Request& request, const AccountObjects& objects)
        : request_(request), objects_(objects) {}

    [[nodiscard]] Balance balance() const override { return objects_.balance(); }
    [[nodiscard]] std::optional<Refundable> refundable(const std::string& charge) const override;
    [[nodiscard]] Response read(const Route& route) const override;

private:
    [[nodiscard]] Expected<ObjectPage> readPage(const std::string& collection) const;
    [[nodiscard]] Response readList(const std::string& collection) const;
    [[nodiscard]] std::string shown(const ProviderObject& object) const;

    const Request& request_;
    const AccountObjects& objects_;
};

/// A decision of the rules, with the object that it made.
[[nodiscard]] ProviderOutcome outcomeOf(ProviderDecision decision, std::string collection, std::int64_t now);

[[nodiscard]] Response invalidRequest(std::string_view detail);
[[nodiscard]] Response noSuchObject(const Route& route);

} // namespace idemlab::live
