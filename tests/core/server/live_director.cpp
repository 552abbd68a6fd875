#include "tests/core/server/live_director.h"

#include <fmt/format.h>

namespace idemlab::live {

using namespace testing;
namespace {

/// The newest event of the attempt, or of any if none is named.
Value newestEvent(const ApiClient& server, const std::string& attempt) {
    const Value trace = server.get("/_idemlab/trace");
    Value newest;
    for (const auto& [position, event] : trace["events"].asArray()) {
        if (attempt.empty() ? event["kind"] == Value("send") : event["attempt"] == Value(attempt)) {
            newest = event;
        }
    }
    return newest;
}

} // namespace

bool LiveDirector::Attempt::ended() const {
    return reply.valid() && reply.wait_for(std::chrono::milliseconds(5)) == std::future_status::ready;
}

LiveDirector::LiveDirector(const Scenario& scenario) : scenario_(scenario) {
    for (int i = 0; i < scenario.processes; ++i) {
        servers_.emplace_back(scenario.design, i == 0 ? Path() : servers_.front().folder());
    }
}

std::vector<ApiReply> LiveDirector::play() {
    for (const Direction& direction : scenario_.stage) {
        if (const auto* sending = std::get_if<stage::Send>(&direction)) {
            send(sending->client);
        } else {
            advance(*std::ranges::find(attempts_, *attemptOf(direction), &Attempt::name));
        }
    }
    finishOpenAttempts();
    if (retryUnsettledClients()) {
        servers_.front().advanceClock(3600);
        std::ignore = retryUnsettledClients();
    }
    std::vector<ApiReply> replies;
    std::ranges::transform(attempts_, std::back_inserter(replies),
                           [](const Attempt& each) { return each.reply.get(); });
    return replies;
}

LiveDirector::Attempt& LiveDirector::send(const std::string& client) {
    const Client* sender = &*std::ranges::find(scenario_.clients, client, &Client::name);
    const auto number = std::ranges::count(attempts_, sender, &Attempt::client) + 1;
    const ThreadServer* server = &*std::next(servers_.begin(), std::ssize(attempts_) % std::ssize(servers_));
    return attempts_.emplace_back(Attempt{fmt::format("{}.{}", client, number), sender, server});
}

void LiveDirector::armFaults(const Attempt& attempt) const {
    Point reached = Point::End;
    for (const Direction& direction : scenario_.stage) {
        if (const std::string* name = attemptOf(direction); !name || *name != attempt.name) {
            continue;
        }
        const auto* run = std::get_if<stage::Run>(&direction);
        reached = run ? run->to : reached;
        if (std::holds_alternative<stage::Drop>(direction)) {
            attempt.server->arm(R"({"fault":"drop-reply"})");
        } else if (reached != Point::End) {
            attempt.server->arm(writeJson(Array{{"fault", run ? "hold" : "crash"}, {"at", nameOf(reached)}}));
        }
    }
}

void LiveDirector::launch(Attempt& attempt) const {
    armFaults(attempt);
    const Intent& intent = *std::ranges::find(scenario_.intents, attempt.client->intent, &Intent::name);
    const HttpCall call = attempt.server->request(
        intent.method, intent.path,
        {{"Authorization", "Bearer " + intent.account}, {"Idempotency-Key", attempt.client->key.value()}},
        intent.body);
    const Value before = newestEvent(*attempt.server, {});
    attempt.reply = std::async(std::launch::async, [call] { return sendTogether({call}).front(); });
    Value sent = before;
    while (sent == before) {
        sent = newestEvent(*attempt.server, {});
    }
    attempt.liveName = sent["attempt"].asString();
}

void LiveDirector::advance(Attempt& attempt) const {
    Value before;
    if (attempt.reply.valid()) {
        before = newestEvent(*attempt.server, attempt.liveName);
        attempt.server->call("POST", "/_idemlab/release", {},
                             writeJson(Array{{"attempt", attempt.liveName}}));
    } else {
        launch(attempt);
    }
    while (!attempt.ended()) {
        const Value event = newestEvent(*attempt.server, attempt.liveName);
        if (event["kind"] == Value("wait") || (event["kind"] == Value("note") && event != before)) {
            return;
        }
    }
}

void LiveDirector::finishOpenAttempts() {
    while (!std::ranges::all_of(attempts_, &Attempt::ended)) {
        for (Attempt& attempt : attempts_) {
            advance(attempt);
        }
    }
}

bool LiveDirector::retryUnsettledClients() {
    const auto isFinal = [](const Attempt& attempt) {
        const int status = attempt.reply.get().status;
        return status != 0 && status != 409 && status < 500;
    };
    bool anyLeft = false;
    for (const Client& client : scenario_.clients) {
        const auto newest =
            std::ranges::find(attempts_.rbegin(), attempts_.rend(), &client, &Attempt::client);
        if (newest == attempts_.rend() || !isFinal(*newest)) {
            const Attempt& retry = send(client.name);
            finishOpenAttempts();
            anyLeft = anyLeft || !isFinal(retry);
        }
    }
    return anyLeft;
}

} // namespace idemlab::live
