#include "core/compare/difference.h"

#include "core/trace/sentences.h"

#include <algorithm>

namespace idemlab {
namespace {

auto gistOf(const Event& event) {
    return std::tuple(event.kind, event.attempt, event.message, stepLabel(event), event.effects,
                      event.statement ? event.statement->brief : "", event.violations.size());
}

} // namespace

std::optional<std::size_t> firstDifference(const Trace& left, const Trace& right) {
    const auto [inLeft, inRight] = std::ranges::mismatch(left.events, right.events, {}, gistOf, gistOf);
    if (inLeft == left.events.end() && inRight == right.events.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(inLeft - left.events.begin());
}

} // namespace idemlab
