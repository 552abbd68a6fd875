#include "core/payments/api/objects.h"

#include "core/payments/api/object_facts.h"
#include "core/payments/api/stripe.h"

namespace idemlab::live {

ProviderOutcome perform(const Request& request, const AccountObjects& objects, const Minting& minting) {
    if (isStripePath(request.path)) {
        return performStripe(request, objects, minting);
    }
    return outcomeOf(decide(request, ObjectFacts(request, objects), minting.idSuffix),
                     findRoute(request.method, request.path).value_or(Route()).collection, minting.now);
}

} // namespace idemlab::live
