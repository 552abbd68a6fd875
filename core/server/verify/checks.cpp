#include "core/server/verify/checks.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {
namespace {

constexpr int retriesAfterAnswer = 4; // enough to reach another process behind a balancer
constexpr std::size_t burstSize = 16;
constexpr int burstRounds = 5;

constexpr std::string_view storeTheResult =
    "store each key with its result in a database that all processes share, and answer retries from it.";
constexpr std::string_view claimFirst =
    "claim the key with an insert under a unique index, and commit that before "
    "executing. Whoever loses the insert answers 409.";
constexpr std::string_view keepFingerprint =
    "store a fingerprint of the request with its key, and answer 422 when a later one differs.";

CheckVerdict passed(std::string finding) {
    return {Judgement::Passed, std::move(finding)};
}

CheckVerdict failed(std::string finding, std::string_view advice) {
    return {Judgement::Failed, std::move(finding), std::string(advice)};
}

CheckVerdict notJudged(std::string finding) {
    return {Judgement::NotJudged, std::move(finding)};
}

bool isRefusal(const Exchange& exchange) {
    return exchange.status >= 400 && exchange.status < 500;
}

/// The failure, if requests that meant one operation made another number of effects or got different answers.
std::optional<CheckVerdict> unlessOnce(Endpoint& endpoint, std::string_view requests,
                                       std::string_view advice) {
    if (const std::int64_t effects = endpoint.effects(); effects != 1) {
        return failed(fmt::format("{} made {}.", requests, counted(effects, "effect")), advice);
    }
    const std::vector<Exchange>& all = endpoint.exchanges;
    const auto first = std::ranges::find_if(all, &Exchange::succeeded);
    if (std::ranges::any_of(all, [&](const Exchange& other) {
            return other.succeeded() && (other.status != first->status || other.digest != first->digest);
        })) {
        return failed(fmt::format("{} made one effect, but their answers differ.", requests),
                      "store the first status and body, and send exactly those again.");
    }
    return std::nullopt;
}

CheckVerdict neverAnswered(const Exchange& last, std::string_view which) {
    return failed(fmt::format("{} ended with {}, so the client never learns its result.", which, last.status),
                  last.status == 409
                      ? "replay a completed key, and give a claim a lease so that a retry can take over."
                      : storeTheResult);
}

CheckVerdict checkNewKey(Endpoint& endpoint) {
    const Exchange first = endpoint.sendFirst();
    if (endpoint.hasLedger() && endpoint.effects() == 0) {
        throw VerifyTrouble(fmt::format("a request succeeded, but the ledger at {} shows no effect. Does the "
                                        "endpoint use that server as its provider?",
                                        endpoint.ledgerUrl()));
    }
    const Exchange second = endpoint.send({"new key", newVerifyKey(), endpoint.bodies().plain});
    const std::int64_t effects = endpoint.effects();
    if (effects > 2) {
        throw VerifyTrouble(fmt::format("two requests made {} in the ledger. Either each makes several, or "
                                        "something else is using it",
                                        counted(effects, "effect")));
    }
    if (effects < 2 || !second.succeeded() || second.id == first.id) {
        return failed("The same payload under a new key did not get an effect and an ID of its own.",
                      "tell operations apart by their keys. A customer may well pay the same amount twice.");
    }
    return passed("Two keys with one payload made two effects.");
}

CheckVerdict checkRetry(Endpoint& endpoint) {
    const Exchange first = endpoint.sendFirst();
    for (int i = 0; i < retriesAfterAnswer; ++i) {
        if (const Exchange retry = endpoint.sendUntilFinal({"retry", first.key, endpoint.bodies().plain});
            !retry.succeeded()) {
            return neverAnswered(retry, "The retry of a finished request");
        }
    }
    const std::string requests = fmt::format("A request and {} retries", retriesAfterAnswer);
    return unlessOnce(endpoint, requests, storeTheResult)
        .value_or(passed(requests + " made one effect, and got one answer."));
}

CheckVerdict checkAbandonedRequest(Endpoint& endpoint) {
    const std::string key = newVerifyKey();
    endpoint.send({.role = "abandoned", .key = key, .body = endpoint.bodies().plain, .abandon = true});
    endpoint.pause();
    const Exchange retry = endpoint.sendUntilFinal({"retry", key, endpoint.bodies().plain});
    if (!retry.succeeded()) {
        return neverAnswered(retry, "The retry of an abandoned request");
    }
    endpoint.sendUntilFinal({"retry", key, endpoint.bodies().plain});
    if (auto flaw = unlessOnce(endpoint, "An abandoned request and its retries", storeTheResult)) {
        return *flaw;
    }
    if (!endpoint.hasLedger() && !retry.replayed) {
        return notJudged(
            "The retry was not marked as a replay, and without a ledger an effect of the abandoned "
            "request cannot be seen.");
    }
    return passed("The client hung up and retried, and there was one effect.");
}

/// Whether requests with different keys end together, which they cannot if they are served in turn.
bool servesSideBySide(Endpoint& endpoint) {
    constexpr double shortestTelling = 20; // milliseconds; below that, scheduling hides the difference
    const std::string& body = endpoint.bodies().plain;
    const auto [quickest, slowest] =
        std::ranges::minmax(endpoint.sendTogether({{"timing", newVerifyKey(), body},
                                                   {"timing", newVerifyKey(), body},
                                                   {"timing", newVerifyKey(), body}}),
                            {}, &Exchange::milliseconds);
    return quickest.milliseconds > shortestTelling && slowest.milliseconds < quickest.milliseconds * 1.5;
}

CheckVerdict checkBurst(Endpoint& endpoint) {
    const std::string requests = fmt::format("{} simultaneous requests with one key", burstSize);
    std::vector<Exchange> shown;
    std::ptrdiff_t turnedAway = 0;
    std::ptrdiff_t errors = 0;
    // A race is won by luck, so a clean round is followed by another.
    for (int round = 0; round < burstRounds; ++round) {
        endpoint.beginCount();
        const Probe probe{"burst", newVerifyKey(), endpoint.bodies().plain};
        const auto answers = endpoint.sendTogether(std::vector(burstSize, probe));
        const Exchange last = endpoint.sendUntilFinal({"retry", probe.key, probe.body});
        if (!last.succeeded()) {
            return neverAnswered(last, "The retry after a burst");
        }
        if (auto flaw = unlessOnce(endpoint, requests, claimFirst)) {
            return *flaw;
        }
        // A rate limiter may turn requests away before they could meet.
        const auto met = std::ranges::count_if(
            answers, [](const Exchange& e) { return !e.succeeded() && e.status != 429; });
        if (met >= turnedAway) {
            turnedAway = met;
            errors = std::ranges::count(answers, 500, &Exchange::status);
            shown = endpoint.exchanges;
        }
    }
    endpoint.exchanges = std::move(shown);
    if (turnedAway > 0) {
        return passed(fmt::format(
            "{} made one effect, in each of {} rounds.{}", requests, burstRounds,
            errors > 0 ? fmt::format(" But {} got a 500, where 409 would say why.", errors) : ""));
    }
    for (int trial = 0; trial < 2; ++trial) {
        if (!servesSideBySide(endpoint)) {
            return notJudged("Nothing shows that the requests overlapped: the server may take one at a time. "
                             "Give it more workers, as with PHP_CLI_SERVER_WORKERS=8.");
        }
    }
    return passed(requests + " made one effect; the others waited for its answer.");
}

CheckVerdict checkChangedPayload(Endpoint& endpoint) {
    if (!endpoint.bodies().changed) {
        return notJudged("The body has no amount, or other number, to change.");
    }
    const Exchange first = endpoint.sendFirst();
    const Exchange changed = endpoint.send({"changed", first.key, *endpoint.bodies().changed});
    if (endpoint.effects() > 1) {
        return failed("The key was reused with another amount, and made a second effect.", keepFingerprint);
    }
    if (changed.succeeded()) {
        return failed(
            "The key was reused with another amount, and got the first answer. The client believes in "
            "a payment that never happened.",
            keepFingerprint);
    }
    if (!isRefusal(changed)) {
        return failed(
            fmt::format("The key was reused with another amount, and got {}, which does not tell the "
                        "client to stop.",
                        changed.status),
            keepFingerprint);
    }
    return passed(fmt::format("Another amount under a used key got {}, and no effect.", changed.status));
}

CheckVerdict checkReorderedFields(Endpoint& endpoint) {
    constexpr std::string_view advice = "fingerprint the parsed fields in a fixed order, not the raw bytes.";
    const Exchange first = endpoint.sendFirst();
    const Exchange reordered = endpoint.send({"reordered", first.key, endpoint.bodies().reordered});
    if (!reordered.succeeded()) {
        return failed(fmt::format("The same fields in another order got {}.", reordered.status), advice);
    }
    return unlessOnce(endpoint, "A request and its retry with the fields in another order", storeTheResult)
        .value_or(passed("The same fields in another order got the first answer."));
}

CheckVerdict checkMissingKey(Endpoint& endpoint) {
    constexpr std::string_view advice = "answer 400 to a POST without an Idempotency-Key.";
    const Probe probe{"keyless", std::nullopt, endpoint.bodies().plain};
    const Exchange first = endpoint.send(probe);
    if (first.succeeded()) {
        endpoint.send(probe);
        return unlessOnce(endpoint, "A request with no key and its retry", advice)
            .value_or(passed("A request with no key and its retry made one effect."));
    }
    if (const bool executed = endpoint.effects() > 0; executed || !isRefusal(first)) {
        return failed(fmt::format("A request with no key got {}{}.", first.status,
                                  executed ? ", but made an effect" : ""),
                      advice);
    }
    return passed(fmt::format("A request with no key got {}, and no effect.", first.status));
}

CheckVerdict checkOtherAccount(Endpoint& endpoint) {
    constexpr std::string_view advice = "look keys up by account and key together, under one unique index.";
    if (!endpoint.hasOtherAccount()) {
        return notJudged(
            "It needs a second credential, such as --other-account 'Authorization: Bearer second'.");
    }
    const Exchange first = endpoint.sendFirst();
    const Exchange other = endpoint.send({"other account", first.key, endpoint.bodies().plain, true});
    if (other.id == first.id) {
        return failed("Another account sent the same key, and was given the first account's result.", advice);
    }
    if (other.succeeded()) {
        return endpoint.effects() == 2
                   ? passed("Another account sent the same key, and got an effect of its own.")
                   : failed("Another account sent the same key, and got no effect of its own.", advice);
    }
    if (!endpoint.send({"other account", newVerifyKey(), endpoint.bodies().plain, true}).succeeded()) {
        return notJudged(fmt::format("The second credential gets {} even with a new key.",
                                     endpoint.exchanges.back().status));
    }
    return failed(fmt::format("Another account sent the same key, and got {}.", other.status), advice);
}

} // namespace

CheckVerdict runCheck(Check check, Endpoint& endpoint) {
    constexpr std::array checks{checkNewKey,     checkRetry,          checkAbandonedRequest,
                                checkBurst,      checkChangedPayload, checkReorderedFields,
                                checkMissingKey, checkOtherAccount};
    static_assert(checks.size() == Names<Check>::all.size());
    endpoint.beginCount();
    const std::int64_t before = endpoint.stoppedByProvider();
    CheckVerdict verdict = checks[static_cast<std::size_t>(check)](endpoint);
    if (verdict.judgement == Judgement::Passed) {
        verdict.stoppedByProvider = endpoint.stoppedByProvider() - before;
    }
    if (verdict.stoppedByProvider > 0) {
        verdict.finding += fmt::format(" But the endpoint passed on {} that the provider had to stop.",
                                       counted(verdict.stoppedByProvider, "request"));
    }
    return verdict;
}

} // namespace idemlab::live
