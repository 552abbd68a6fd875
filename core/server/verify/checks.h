#pragma once

#include "core/server/verify/endpoint.h"

namespace idemlab::live {

struct CheckVerdict {
    Judgement judgement = Judgement::NotJudged;
    std::string finding;
    std::string advice;
    std::int64_t stoppedByProvider = 0;
};

/// Throws VerifyTrouble. The exchanges that show the verdict are left in the endpoint.
[[nodiscard]] CheckVerdict runCheck(Check check, Endpoint& endpoint);

} // namespace idemlab::live
