#pragma once

#include "core/values/names.h"

#include <set>

namespace idemlab {

/// The parts of the window that a lesson may leave out. The timeline and the transport bar always show.
enum class Panel {
    Code,
    Designs,
    Databases,
    Staging,
    Search,
    Outcome,
    Clients,
    Records,
    Properties,
    Chart,
    Step,
    Log
};

template <>
struct Names<Panel> {
    static constexpr std::string_view noun = "panel";
    static constexpr std::array<std::string_view, 12> all{"code",       "designs", "databases", "staging",
                                                          "search",     "outcome", "clients",   "records",
                                                          "properties", "chart",   "step",      "log"};
};

using Panels = std::set<Panel>;

[[nodiscard]] inline Panels allPanels() {
    constexpr auto all = allOf<Panel>();
    return {all.begin(), all.end()};
}

} // namespace idemlab
