#pragma once

#include "core/trace/trace.h"

namespace idemlab {

/// The steps of a run in plain words, one to a line.
[[nodiscard]] std::string stepsText(const Trace& trace);

/// What was intended and performed, what each client believes, and which properties broke.
[[nodiscard]] std::string outcomeText(const Trace& trace);

} // namespace idemlab
