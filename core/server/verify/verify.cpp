#include "core/server/verify/verify.h"

#include "core/server/verify/checks.h"

#include <algorithm>

namespace idemlab::live {

Expected<VerifyReport> verifyEndpoint(const VerifyOptions& options,
                                      const std::function<void(const CheckReport&)>& onCheck,
                                      const std::stop_token& stop) {
    auto endpoint = Endpoint::open(options, stop);
    if (!endpoint) {
        return fail(endpoint.error());
    }
    VerifyReport report{.url = endpoint->url(), .ledger = endpoint->ledgerUrl()};
    std::string whyNotRun;
    for (const Check check : allOf<Check>()) {
        CheckVerdict verdict{.finding = whyNotRun.empty() ? "Skipped on request." : whyNotRun};
        try {
            if (whyNotRun.empty() && std::ranges::count(options.skipped, check) == 0) {
                verdict = runCheck(check, *endpoint);
            }
        } catch (const VerifyTrouble& trouble) {
            report.trouble = trouble.what();
            verdict.finding = "Stopped: " + report.trouble;
            whyNotRun = "Not run.";
        }
        if (check == Check::NewKey && verdict.judgement == Judgement::Failed) {
            whyNotRun = "Not run: it needs new keys to make new effects.";
        }
        report.checks.push_back({check, verdict.judgement, std::move(verdict.finding),
                                 std::move(verdict.advice), std::exchange(endpoint->exchanges, {}),
                                 verdict.stoppedByProvider});
        if (onCheck) {
            onCheck(report.checks.back());
        }
    }
    return report;
}

} // namespace idemlab::live
