#include "core/search/space/explore.h"

#include "core/search/space/pass.h"

namespace idemlab {

std::optional<std::vector<Direction>> explore(const Cast& cast, const Bounds& bounds, Allowance& allowance) {
    // The quickest model goes first. Each later one assumes less, and runs only if the last fell short.
    Model model(cast, bounds);
    model.pooled = model.canPool();
    while (true) {
        allowance.releaseBytes();
        try {
            Pass pass(model, allowance);
            const auto way = pass.findViolation();
            if (!way) {
                return std::nullopt;
            }
            if (!model.pooled) {
                return pass.directionsOf(*way);
            }
            model.pooled = false;
        } catch (const ModelUnfit& unfit) {
            bool& assumption = unfit.becauseOfTokens ? model.renamesTokens : model.pooled;
            if (!assumption) {
                throw SearchStopped();
            }
            assumption = false;
        }
    }
}

} // namespace idemlab
