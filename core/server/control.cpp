#include "core/server/control.h"

#include "core/payments/api/form.h"
#include "core/server/dialect.h"
#include "core/server/fields.h"
#include "core/server/inspection.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

constexpr std::int64_t longestAdvance = std::int64_t{100} * 365 * 86400;

using Answering = std::function<void(Response)>;

struct ControlCall {
    Engine& engine;
    const HttpRequest& request;
    const Value& fields; // the JSON body of a POST, or else the query
    const Answering& answer;
};

template <Expected<std::string> (*show)(Engine&, const Value&)>
Expected<void> inspect(const ControlCall& call) {
    return show(call.engine, call.fields).map([&](std::string json) { call.answer({200, std::move(json)}); });
}

Expected<void> showFaults(const ControlCall& call) {
    call.answer({200, writeJson(call.engine.faults.describe())});
    return {};
}

Expected<void> armFault(const ControlCall& call) {
    return readFault(call.fields)
        .and_then([&](ArmedFault fault) { return call.engine.faults.arm(std::move(fault)); })
        .and_then([&] { return showFaults(call); });
}

Expected<void> disarmFaults(const ControlCall& call) {
    call.engine.faults.disarm();
    call.engine.release();
    return showFaults(call);
}

Expected<void> releaseHeld(const ControlCall& call) {
    return checkFields(call.fields, {"attempt"})
        .and_then([&] { return textField(call.fields, "attempt"); })
        .and_then([&](const std::optional<std::string>& attempt) {
            call.engine.release(attempt);
            return showFaults(call);
        });
}

Array describeClock(LiveClock& clock) {
    clock.refresh();
    return {{"now", clock.now()}, {"offset", clock.offset()}};
}

Expected<void> showClock(const ControlCall& call) {
    call.answer({200, writeJson(describeClock(call.engine.clock))});
    return {};
}

Expected<void> advanceClock(const ControlCall& call) {
    const auto report = [&clock = call.engine.clock,
                         answer = call.answer](tl::expected<std::int64_t, StoreFailure> swept) {
        Array json = describeClock(clock);
        json.set("swept", swept.value_or(0));
        answer(swept ? Response{200, writeJson(json)} : diskProblem(swept.error().message));
    };
    return checkFields(call.fields, {"advance"})
        .and_then([&] { return numberField(call.fields, "advance", 0, longestAdvance, std::nullopt); })
        .map([&](std::int64_t seconds) { call.engine.advanceClock(seconds, report); });
}

Expected<void> showProviderResult(const ControlCall& call) {
    const auto key =
        checkFields(call.fields, {"key"}).and_then([&] { return textField(call.fields, "key"); });
    if (!key || !*key) {
        return key ? fail("name the provider key, as in ?key=abc.") : fail(key.error());
    }
    const auto account = readAccount(call.request);
    if (!account) {
        call.answer(account.error());
    } else if (const auto first = call.engine.ledger->lookup(callerProviderKey(*account, **key), {})) {
        call.answer({200, writeJson(Array{{"status", first->status}, {"body", first->body}})});
    } else {
        call.answer(problem(404, "not-found", "The provider has no result under this key."));
    }
    return {};
}

struct ControlRoute {
    std::string_view method;
    std::string_view name;
    Expected<void> (*run)(const ControlCall&);
};

constexpr std::array<ControlRoute, 10> controlRoutes{{
    {"GET", "ledger", inspect<showLedger>},
    {"GET", "records", inspect<showRecords>},
    {"GET", "trace", inspect<showTrace>},
    {"GET", "faults", showFaults},
    {"POST", "faults", armFault},
    {"DELETE", "faults", disarmFaults},
    {"POST", "release", releaseHeld},
    {"GET", "clock", showClock},
    {"POST", "clock", advanceClock},
    {"GET", "provider-result", showProviderResult},
}};

Response noSuchControlRoute(const HttpRequest& request) {
    std::vector<std::string> known;
    known.reserve(controlRoutes.size());
    for (const ControlRoute& route : controlRoutes) {
        known.push_back(fmt::format("{} {}{}", route.method, controlRoot, route.name));
    }
    const std::string asked = shortened(fmt::format("{} {}", request.method, request.path()), 80);
    return problem(404, "not-found",
                   fmt::format("There is no route '{}'. {}", asked, suggestion(asked, known)));
}

} // namespace

Response diskProblem(std::string_view cause) {
    return problem(503, "storage-unavailable", fmt::format("The data folder cannot be used: {}.", cause));
}

void handleControl(Engine& engine, const HttpRequest& request, const Answering& answer) {
    const std::string_view name = request.path().substr(controlRoot.size());
    const auto* const route = std::ranges::find_if(controlRoutes, [&](const ControlRoute& each) {
        return each.method == request.method && each.name == name;
    });
    if (route == controlRoutes.end()) {
        answer(noSuchControlRoute(request));
        return;
    }
    const auto fields = request.method == "POST"
                            ? parseJson(trimmed(request.body).empty() ? "{}" : request.body)
                            : parseForm(request.query());
    try {
        const auto ran =
            fields.and_then([&](const Value& each) { return route->run({engine, request, each, answer}); });
        if (!ran) {
            answer(problem(400, "invalid-request", ran.error().message));
        }
    } catch (const SqlError& error) {
        answer(diskProblem(error.what()));
    }
}

} // namespace idemlab::live
