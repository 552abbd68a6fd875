#pragma once

#include "core/search/space/bounds.h"
#include "core/search/space/budget.h"
#include "core/sim/cast.h"

namespace idemlab {

/// Clients that are interchangeable. They are neighbours by name, because the play-out goes by name.
struct ClientGroup {
    std::size_t first = 0;
    std::size_t size = 0;
};

/// How one pass of the search sees the world.
struct Model {
    Model(const Cast& searched, const Bounds& limits);

    /// Whether the cast is plain enough for `pooled`.
    [[nodiscard]] bool canPool() const;
    [[nodiscard]] Budget initialBudget() const;

    const Cast& cast;
    Bounds bounds;
    std::vector<ClientGroup> groups;
    std::vector<std::size_t> groupOf; // by client
    bool clockMatters = true;

    /// A group of clients is only a number of attempts to send, and any reply may be heeded. That allows
    /// every real run and a few more, so it can show that a design holds, but not that it is broken.
    bool pooled = false;
    /// Tokens are renamed canonically, which is sound while the design only stores and compares them.
    bool renamesTokens = true;
};

/// Whether what the client sends, or may send, depends on how many attempts it has made.
[[nodiscard]] bool countsAttempts(const CastClient& client);

/// Ends a pass whose model turns out not to fit the design.
struct ModelUnfit {
    bool becauseOfTokens = false;
};

} // namespace idemlab
