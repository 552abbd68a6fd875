#pragma once

#include "core/design/need.h"
#include "core/design/semantics/context.h"

namespace idemlab::php {

struct Function;

inline constexpr std::size_t maxCallDepth = 200;

/// One call of one of the design's functions.
struct Frame {
    const Function* function = nullptr;
    std::size_t next = 0;       // the instruction after the one that is running
    std::size_t firstLocal = 0; // in Execution::locals
    std::size_t stackBase = 0;  // in Execution::stack
};

/// Everything that a paused design consists of.
struct Execution {
    std::vector<Frame> frames;
    std::vector<std::optional<Value>> locals; // empty until assigned
    std::vector<Value> stack;
    Need need;
    int line = 0;
    Usage usage;
};

} // namespace idemlab::php
