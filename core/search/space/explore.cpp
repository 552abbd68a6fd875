#include "core/search/space/explore.h"

#include "core/search/space/pass.h"

#include <utility>

namespace idemlab {

std::optional<std::vector<Direction>> explore(const Cast& cast, const Bounds& bounds, Allowance& allowance) {
    // The quickest model goes first. Each later one assumes less, and runs only if the last fell short.
    Model model(cast, bounds);
    model.pooled = model.canPool();
    model.blursSleep = model.canBlur() ? std::optional(1) : std::nullopt;
    while (true) {
        allowance.releaseBytes();
        ModelUnfit unfit;
        try {
            Pass pass(model, allowance);
            const auto way = pass.findViolation();
            if (!way) {
                return std::nullopt;
            }
            if (!model.pooled) {
                return pass.directionsOf(*way);
            }
        } catch (const ModelUnfit& thrown) {
            unfit = thrown;
        }
        if (model.blursSleep && !unfit.becauseOfTokens) {
            model.blursSleep = unfit.longerSleep;
        } else if (!std::exchange(unfit.becauseOfTokens ? model.renamesTokens : model.pooled, false)) {
            throw SearchStopped();
        }
    }
}

} // namespace idemlab
