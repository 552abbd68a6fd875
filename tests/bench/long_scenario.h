#pragma once

#include "core/sim/scenario.h"

#include <fmt/format.h>

namespace idemlab {

/// One client after another pays with a key of its own, and every tenth loses its reply. On the reference
/// design, that makes about seven and a half steps for each.
inline Scenario longScenario(int customers) {
    Scenario scenario{.title = "A long day", .design = "reference"};
    for (int customer = 1000; customer < 1000 + customers; ++customer) {
        const std::string name = fmt::format("c{}", customer);
        scenario.intents.push_back({.name = name, .body = R"({"amount":5000,"currency":"USD"})"});
        scenario.clients.push_back({.name = name, .intent = name});
        scenario.stage.emplace_back(stage::Send{name});
        scenario.stage.push_back(customer % 10 == 0 ? Direction(stage::Drop{name + ".1"})
                                                    : stage::Run{name + ".1"});
    }
    return scenario;
}

} // namespace idemlab
