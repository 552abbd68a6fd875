#pragma once

#include "core/payments/api/objects.h"

namespace idemlab::live {

[[nodiscard]] bool isStripePath(std::string_view path);

/// Creating and confirming a payment intent both count as Operation::Charge.
[[nodiscard]] Expected<Route> findStripeRoute(std::string_view method, std::string_view path);

/// Puts the request in the provider's own terms, lets its rules decide, and dresses the result as Stripe
/// does.
[[nodiscard]] ProviderOutcome performStripe(const Request& request, const AccountObjects& objects,
                                            const Minting& minting);

/// Rewrites a problem, or whatever else a design answers with an error status, as Stripe's error object.
[[nodiscard]] Response stripeError(const Response& response);

} // namespace idemlab::live
