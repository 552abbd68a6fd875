#pragma once

#include "core/payments/api/objects.h"

namespace idemlab::live {

/// Stripe's charge or refund. `fields` gives what Stripe echoes, such as `metadata`.
[[nodiscard]] std::string stripeEffectObject(const ProviderObject& object, const Value& fields,
                                             std::int64_t refunded);

[[nodiscard]] std::string stripeIntentObject(const ProviderObject& intent, const Value& fields,
                                             const std::optional<ProviderObject>& charge);

/// A kept object as Stripe would show it now, after any refunds or confirmation.
[[nodiscard]] std::string currentStripeObject(const ProviderObject& object, const AccountObjects& objects);

[[nodiscard]] std::optional<ProviderObject> chargeOfIntent(const AccountObjects& objects,
                                                           const std::string& intent);

} // namespace idemlab::live
