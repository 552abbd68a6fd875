#pragma once

#include "core/export/layout/cast.h"

namespace idemlab::layout {

enum class SpanKind { RequestOnWire, Running, Waiting, ReplyOnWire, StoreTrouble };

/// Something that lasts from one step to another. One that never ends lasts to the number of steps.
struct Span {
    SpanKind kind = SpanKind::Running;
    std::size_t attempt = 0; // position in the cast
    std::size_t from = 0;
    std::size_t to = 0;
};

/// In order of starting.
[[nodiscard]] std::vector<Span> findSpans(const Trace& trace, const Cast& cast);

} // namespace idemlab::layout
