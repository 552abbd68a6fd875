#pragma once

#include "core/trace/trace.h"

#include <unordered_map>

namespace idemlab::layout {

/// A client, or an attempt and its worker, from its first step to its last.
struct Actor {
    std::string name;
    std::size_t client = 0; // which picks its colour and its mark
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Who takes part in a trace, in order of appearance, so that a newcomer never recolours the others.
class Cast {
public:
    Cast() = default;
    explicit Cast(const Trace& trace);

    [[nodiscard]] const std::vector<Actor>& clients() const { return clients_.actors; }
    [[nodiscard]] const std::vector<Actor>& attempts() const { return attempts_.actors; }

    /// Positions in those lists; 0 for a name that is not in the trace.
    [[nodiscard]] std::size_t client(const std::string& name) const { return clients_.find(name); }
    [[nodiscard]] std::size_t attempt(const std::string& name) const { return attempts_.find(name); }
    [[nodiscard]] std::size_t clientOfAttempt(const std::string& name) const;

private:
    struct Roll {
        std::vector<Actor> actors;
        std::unordered_map<std::string, std::size_t> positions;

        std::size_t meet(const std::string& name, std::size_t client, std::size_t step);
        [[nodiscard]] std::size_t find(const std::string& name) const;
    };

    Roll clients_;
    Roll attempts_;
};

/// Whether a client can know of this step: its own sends, the replies that it heeds, and time passing.
[[nodiscard]] bool isSeenBy(const Event& event, const std::string& client);

} // namespace idemlab::layout
