#pragma once

#include "core/server/client/http_client.h"
#include "core/server/verify/bodies.h"
#include "core/server/verify/verify.h"

#include <stdexcept>

namespace idemlab::live {

/// The endpoint or the ledger cannot be judged any further.
struct VerifyTrouble : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Probe {
    std::string role;
    std::optional<std::string> key;
    std::string body;
    bool asOtherAccount = false;
    bool abandon = false;
};

/// The endpoint under test, with its ledger. It keeps the exchanges of the check under way.
/// Its calls throw VerifyTrouble.
class Endpoint {
public:
    [[nodiscard]] static Expected<Endpoint> open(const VerifyOptions& options, std::stop_token stop);

    [[nodiscard]] std::string url() const { return url_.text(); }
    [[nodiscard]] std::string ledgerUrl() const { return ledger_ ? ledger_->text() : ""; }
    [[nodiscard]] bool hasLedger() const { return ledger_.has_value(); }
    [[nodiscard]] bool hasOtherAccount() const { return !otherHeaders_.empty(); }
    [[nodiscard]] const VerifyBodies& bodies() const { return bodies_; }

    /// Forgets the exchanges, and counts effects from here on.
    void beginCount();
    /// With a ledger, it waits for work that may still be running.
    [[nodiscard]] std::int64_t effects();

    /// How many requests the provider has so far answered without an effect, as a replay or a refusal. 0 if
    /// the endpoint is the ledger's own server.
    [[nodiscard]] std::int64_t stoppedByProvider() const;

    Exchange send(const Probe& probe) { return sendTogether({probe}).front(); }
    std::vector<Exchange> sendTogether(const std::vector<Probe>& probes);
    /// Sends again, as a client would, while the answer is 409 or 5xx. It gives up after the timeout.
    Exchange sendUntilFinal(const Probe& probe);
    /// A request with a new key, which must succeed for a check to go on.
    Exchange sendFirst();
    /// About as long as the endpoint takes over a request.
    void pause() const;

    std::vector<Exchange> exchanges;

private:
    Endpoint() = default;

    [[nodiscard]] HttpCall callFor(const Probe& probe) const;
    [[nodiscard]] Exchange record(const Probe& probe, const HttpOutcome& outcome) const;
    void expectUsable(const Exchange& exchange, const HttpOutcome& outcome) const;
    [[nodiscard]] Value readLedger() const;
    [[nodiscard]] std::int64_t ledgerTotal() const;
    void wait(std::chrono::milliseconds time) const;

    Url url_;
    std::optional<Url> ledger_;
    HttpHeaders headers_;
    HttpHeaders otherHeaders_;
    VerifyBodies bodies_;
    std::string idField_;
    std::chrono::milliseconds timeout_{};
    std::chrono::milliseconds usualTime_{};
    std::stop_token stop_;
    std::int64_t ledgerAtStart_ = 0;
};

[[nodiscard]] std::string newVerifyKey();

} // namespace idemlab::live
