#pragma once

#include "core/export/layout/timeline.h"

namespace idemlab::writers {

/// The steps of a run that an export shows.
struct Excerpt {
    const Trace& trace;
    layout::Rows steps;
    bool outcomeHidden = false; // the trace has been through withoutOutcome()

    [[nodiscard]] bool reachesEnd() const { return steps.end == trace.events.size(); }
    [[nodiscard]] std::string title() const;
    /// The design, the database and, for a part of a run, which steps.
    [[nodiscard]] std::string subtitle() const;
};

/// The same moves for a worksheet: no effects, answers, beliefs or violations.
[[nodiscard]] Trace withoutOutcome(Trace trace);

} // namespace idemlab::writers
