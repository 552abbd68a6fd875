#pragma once

#include <string_view>

namespace idemlab::testing {

// Each takes any bytes. It throws if what the product makes of them breaks a promise.

/// Compiles a design, and runs it with and without forgetting its dead values.
void fuzzDesign(std::string_view input);
/// Reads a scenario, writes it out and reads it back, and then plays it.
void fuzzScenario(std::string_view input);
void fuzzKey(std::string_view input);
void fuzzForm(std::string_view input);

} // namespace idemlab::testing
