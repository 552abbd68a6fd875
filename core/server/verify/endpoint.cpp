#include "core/server/verify/endpoint.h"

#include "core/payments/api/form.h"
#include "core/values/escaping.h"
#include "core/values/json.h"

#include <QUuid>

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>

namespace idemlab::live {
namespace {

using std::chrono::milliseconds;

Expected<Url> readTarget(std::string_view text, bool allowRemote) {
    auto url = parseUrl(text);
    if (url && !allowRemote && !namesLoopback(url->authority)) {
        return fail(fmt::format("{} is not this machine, and verifying makes real charges. If that is a test "
                                "system of yours, allow it with --allow-remote",
                                url->host));
    }
    return url;
}

Expected<HttpHeaders> readHeaders(const std::vector<std::string>& lines) {
    HttpHeaders headers;
    for (const std::string& line : lines) {
        const std::size_t colon = line.find(':');
        const std::string name(trimmed(line.substr(0, colon)));
        const std::string lower = lowerCase(name);
        const std::string value(trimmed(line.substr(colon + 1)));
        if (colon == std::string::npos || name.empty() || oneLine(value) != value ||
            lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
            return fail("write each header on one line, as 'Name: value'");
        }
        if (lower == "idempotency-key" || lower == "content-length" || lower == "connection") {
            return fail(fmt::format("the verifier sets {} itself", name));
        }
        headers.push_back({name, value});
    }
    return headers;
}

void addMissing(HttpHeaders& headers, const HttpHeaders& defaults) {
    for (const HttpHeader& header : defaults) {
        if (!findHeader(headers, header.name)) {
            headers.push_back(header);
        }
    }
}

std::string_view likelyCauseOf(int status) {
    if (status >= 500) {
        return "its log, and that its database and its provider are running";
    }
    return status == 401 || status == 403 ? "the credential in --header" : "the URL, --body and --header";
}

std::string idIn(Value json, std::string_view path) {
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('.'));
        json = Value(json[name]);
        path.remove_prefix(std::min(name.size() + 1, path.size()));
    }
    return json.isInt() || json.isString() ? keyText(json) : "";
}

std::int64_t countIn(const Value& count) {
    return count.isInt() ? std::clamp<std::int64_t>(count.asInt(), 0, std::int64_t{1} << 40) : 0;
}

} // namespace

Expected<Endpoint> Endpoint::open(const VerifyOptions& options, std::stop_token stop) {
    const auto url = readTarget(options.url, options.allowRemote);
    const auto ledger = options.ledger.empty() ? url : readTarget(options.ledger, options.allowRemote);
    if (!url || !ledger) {
        return fail(url ? ledger.error() : url.error());
    }
    const auto headers = readHeaders(options.headers);
    const auto other = readHeaders(options.otherAccount);
    if (!headers || !other) {
        return fail(headers ? other.error() : headers.error());
    }
    const auto bodies = makeVerifyBodies(options.body);
    if (!bodies) {
        return fail(bodies.error());
    }
    Endpoint endpoint;
    endpoint.url_ = *url;
    if (!options.ledger.empty()) {
        endpoint.ledger_ = *ledger;
        endpoint.ledger_->target = ledger->target == "/" ? "/_idemlab/ledger" : ledger->target;
    }
    endpoint.headers_ = *headers;
    addMissing(endpoint.headers_,
               {{"Content-Type", bodies->isJson ? "application/json" : "application/x-www-form-urlencoded"},
                {"Accept", "application/json"},
                {"User-Agent", "idemlab-verify"}});
    endpoint.otherHeaders_ = *other;
    endpoint.bodies_ = *bodies;
    endpoint.idField_ = options.idField;
    endpoint.timeout_ = options.timeout;
    endpoint.stop_ = std::move(stop);
    return endpoint;
}

void Endpoint::beginCount() {
    exchanges.clear();
    ledgerAtStart_ = ledger_ ? ledgerTotal() : 0;
}

std::int64_t Endpoint::effects() {
    if (ledger_) {
        pause();
        return ledgerTotal() - ledgerAtStart_;
    }
    std::set<std::string> ids;
    for (const Exchange& exchange : exchanges) {
        if (exchange.succeeded()) {
            ids.insert(exchange.id);
        }
    }
    return std::ssize(ids);
}

std::vector<Exchange> Endpoint::sendTogether(const std::vector<Probe>& probes) {
    std::vector<HttpCall> calls;
    std::ranges::transform(probes, std::back_inserter(calls),
                           [this](const Probe& probe) { return callFor(probe); });
    // A server that takes one request at a time needs that much longer for them all.
    const auto outcomes = callTogether(calls, timeout_ + usualTime_ * (std::ssize(probes) - 1), stop_);
    std::vector<Exchange> made;
    made.reserve(probes.size());
    for (std::size_t i = 0; i < probes.size(); ++i) {
        made.push_back(exchanges.emplace_back(record(probes[i], outcomes[i])));
    }
    wait({});
    for (std::size_t i = 0; i < probes.size(); ++i) {
        expectUsable(made[i], outcomes[i]);
    }
    return made;
}

Exchange Endpoint::sendUntilFinal(const Probe& probe) {
    constexpr int mostServerErrors = 3;
    const auto deadline = std::chrono::steady_clock::now() + timeout_;
    int serverErrors = 0;
    for (milliseconds backoff{50};; backoff = std::min(backoff * 2, milliseconds(1000))) {
        Exchange exchange = send(probe);
        const bool again =
            exchange.status == 409 || (exchange.status >= 500 && ++serverErrors < mostServerErrors);
        if (!again || std::chrono::steady_clock::now() + backoff > deadline) {
            return exchange;
        }
        wait(backoff);
    }
}

Exchange Endpoint::sendFirst() {
    Exchange first = send({"first", newVerifyKey(), bodies_.plain});
    if (!first.succeeded()) {
        throw VerifyTrouble(fmt::format("{} answered an ordinary request with {} {}. Check {}", url(),
                                        first.status, oneLine(shortened(first.reply, 200)),
                                        likelyCauseOf(first.status)));
    }
    usualTime_ = std::max(usualTime_, milliseconds(static_cast<std::int64_t>(first.milliseconds)));
    return first;
}

void Endpoint::pause() const {
    wait(usualTime_ + milliseconds(50));
}

HttpCall Endpoint::callFor(const Probe& probe) const {
    HttpCall call{"POST", url_, probe.asOtherAccount ? otherHeaders_ : headers_, probe.body, probe.abandon};
    addMissing(call.headers, headers_);
    if (probe.key) {
        call.headers.push_back({"Idempotency-Key", *probe.key});
    }
    return call;
}

Exchange Endpoint::record(const Probe& probe, const HttpOutcome& outcome) const {
    constexpr std::size_t longestText = 2000;
    const auto shown = [this](const std::string& text) {
        return bodies_.cards.mask(shortened(text, longestText));
    };
    Exchange exchange{
        .role = probe.role, .key = probe.key, .sent = shown(probe.body), .reply = outcome.cause};
    if (outcome.end == CallEnd::Answered) {
        exchange.status = outcome.reply.status;
        exchange.reply = shown(outcome.reply.body);
        exchange.id =
            exchange.succeeded() ? idIn(parseJson(outcome.reply.body).value_or(Value()), idField_) : "";
        exchange.replayed =
            lowerCase(findHeader(outcome.reply.headers, "Idempotent-Replayed").value_or("")) == "true";
        exchange.digest = sha256(canonicalJson(outcome.reply.body).value_or(outcome.reply.body));
        exchange.milliseconds =
            std::chrono::duration<double, std::milli>(outcome.ended - outcome.sent).count();
    }
    return exchange;
}

void Endpoint::expectUsable(const Exchange& exchange, const HttpOutcome& outcome) const {
    switch (outcome.end) {
    case CallEnd::Abandoned: return;
    case CallEnd::Unreachable:
        throw VerifyTrouble(
            fmt::format("cannot connect to {}: {}. Is the server running?", url(), outcome.cause));
    case CallEnd::TimedOut:
        throw VerifyTrouble(
            fmt::format("{} is too slow: {}. --timeout allows it longer", url(), outcome.cause));
    case CallEnd::Closed:
    case CallEnd::NotHttp:
        throw VerifyTrouble(fmt::format("{} gave no usable answer: {}", url(), outcome.cause));
    case CallEnd::Answered: break;
    }
    if (exchange.succeeded() && exchange.id.empty()) {
        const std::string excerpt = oneLine(shortened(exchange.reply, 120));
        throw VerifyTrouble(
            parseJson(outcome.reply.body)
                ? fmt::format("the reply has no '{}', which --id-field names: {}", idField_, excerpt)
                : fmt::format("{} answered {} with something that is not JSON: {}", url(), exchange.status,
                              excerpt.empty() ? "an empty body" : excerpt));
    }
}

Value Endpoint::readLedger() const {
    const HttpOutcome outcome = callTogether({{"GET", *ledger_}}, timeout_, stop_).front();
    wait({});
    Value ledger = parseJson(outcome.reply.body).value_or(Value());
    if (outcome.reply.status != 200 || !ledger["counts"].isArray()) {
        throw VerifyTrouble(fmt::format("cannot read the ledger at {}: {}. It should be an 'idemlab serve'",
                                        ledgerUrl(),
                                        outcome.cause.empty() ? "its answer has no counts" : outcome.cause));
    }
    return ledger;
}

std::int64_t Endpoint::ledgerTotal() const {
    const Value ledger = readLedger();
    std::int64_t total = 0;
    for (const auto& [kind, count] : ledger["counts"].asArray()) {
        total += countIn(count);
    }
    return total;
}

std::int64_t Endpoint::stoppedByProvider() const {
    const bool isBehind = ledger_ && (ledger_->port != url_.port || !namesLoopback(url_.authority));
    return isBehind ? countIn(readLedger()["without_effect"]) : 0;
}

void Endpoint::wait(milliseconds time) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop_, time, [] { return false; });
    if (stop_.stop_requested()) {
        throw VerifyTrouble("the run was cancelled");
    }
}

std::string newVerifyKey() {
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

} // namespace idemlab::live
