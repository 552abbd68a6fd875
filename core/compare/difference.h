#pragma once

#include "core/trace/trace.h"

namespace idemlab {

/// The first step at which two runs part ways: another actor, call or result. Lines of code, variables
/// and the spelling of SQL do not count. Nothing if they never do.
[[nodiscard]] std::optional<std::size_t> firstDifference(const Trace& left, const Trace& right);

} // namespace idemlab
