#pragma once

#include "core/search/search.h"
#include "core/trace/trace.h"

namespace idemlab {

/// Removes every direction that the run can break `property` without, gathers each attempt's steps, and
/// writes what is left as meaningful directions where they give the same run. Once `mayGoOn` says no, the
/// rest stays as it is.
[[nodiscard]] Scenario shortenCounterexample(Scenario scenario, const Design& design, Property property,
                                             const std::function<bool()>& mayGoOn);

/// The first step at which one of the properties breaks, and which one that is.
[[nodiscard]] std::optional<std::pair<std::size_t, Property>> firstViolation(const Trace& trace,
                                                                             PropertySet properties);

/// Fills in the verdict, violations and explanation that a run of the scenario gives.
[[nodiscard]] Expected<SearchResult> judgeRun(Scenario scenario, const Design& design, PropertySet properties,
                                              SearchResult result);

} // namespace idemlab
