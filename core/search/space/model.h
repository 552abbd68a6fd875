#pragma once

#include "core/search/space/bounds.h"
#include "core/search/space/budget.h"
#include "core/sim/blurred_time.h"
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
    /// Whether `blursSleep` could be sound, and would help.
    [[nodiscard]] bool canBlur() const;
    /// Whether others can tell that a worker has slept.
    [[nodiscard]] bool sleepShows() const { return cast.design.sleeps && clockMatters && !blursSleep; }
    /// Whether its slots are Bundles.
    [[nodiscard]] bool bundles() const { return pooled && cast.design.sleeps && !sleepShows(); }
    [[nodiscard]] Budget initialBudget() const;
    /// Has the steps taken once or, if time is blurred, once for each order of the times that they compare.
    void forEachTiming(bool inPlayOut, const std::function<void(BlurredTime*)>& takeSteps) const;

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
    /// Time is blurred, on the assumption that no sleep is longer than this. That too allows more runs.
    std::optional<std::int64_t> blursSleep;
};

/// Whether what the client sends, or may send, depends on how many attempts it has made.
[[nodiscard]] bool countsAttempts(const CastClient& client);

/// Ends a pass whose model turns out not to fit the design.
struct ModelUnfit {
    bool becauseOfTokens = false;
    std::optional<std::int64_t> longerSleep;
};

} // namespace idemlab
