#include "tests/core/outcomes/situations.h"

#include <fmt/format.h>

namespace idemlab::testing {
namespace {

using Directions = std::vector<Direction>;

const std::string attemptA = "A.1";
const std::string attemptB = "B.1";

Directions operator+(Directions first, const Directions& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Directions runA(Point point) {
    return {stage::Run{attemptA, point}};
}
Directions runB(Point point) {
    return {stage::Run{attemptB, point}};
}
Directions runBoth(Point point) {
    return runA(point) + runB(point);
}

Directions directionsOf(const std::string& situation, bool claimsFirst) {
    const Directions sendA{stage::Send{"A"}};
    const Directions sendB{stage::Send{"B"}};
    const Directions stepA{stage::Step{attemptA}};
    const Directions stepB{stage::Step{attemptB}};
    const Directions atFirstWrite = sendA + sendB + runBoth(Point::FirstWrite);
    if (situation == "S1" || situation == "S6") {
        return atFirstWrite + stepA + stepB + runBoth(Point::BeforeEffect) + runBoth(Point::AfterEffect);
    }
    if (situation == "S1b") {
        // The recorded claim-first worker B was already at its insert, and read the record after A's answer.
        return claimsFirst ? atFirstWrite + stepA + stepB + runA(Point::BeforeEffect) + stepB + stepB
                           : atFirstWrite + runA(Point::End) + stepB;
    }
    if (situation == "S2") {
        return sendA + runA(Point::AfterEffect) + sendB + runB(Point::End);
    }
    if (situation == "S5") {
        return sendA + runA(Point::AfterEffect) + Directions{stage::Crash{attemptA}} + sendB;
    }
    return sendA + runA(Point::End) + sendB;
}

Intent chargeOf(std::string name, int amount) {
    return {.name = std::move(name), .body = fmt::format(R"({{"amount":{},"currency":"USD"}})", amount)};
}

} // namespace

Scenario stageSituation(const std::string& situation, bool claimsFirst) {
    const bool twoIntents = situation == "S4" || situation == "S6";
    Scenario scenario;
    scenario.intents = {chargeOf("first", 5000)};
    if (twoIntents) {
        scenario.intents.push_back(chargeOf("second", situation == "S4" ? 9000 : 5000));
    }
    scenario.clients = {{.name = "A", .intent = "first", .key = "k1", .retries = 0},
                        {.name = "B",
                         .intent = twoIntents ? "second" : "first",
                         .key = situation == "S6" ? "k2" : "k1",
                         .retries = 0}};
    scenario.stage = directionsOf(situation, claimsFirst) + runBoth(Point::End) + runBoth(Point::End) +
                     Directions{stage::Send{"B"}};
    return scenario;
}

} // namespace idemlab::testing
