#include "core/export/writers/excerpt.h"

#include <fmt/format.h>

namespace idemlab::writers {

std::string Excerpt::title() const {
    return trimmed(trace.title).empty() ? "Untitled run" : trace.title;
}

std::string Excerpt::subtitle() const {
    std::string text =
        fmt::format("{} on {}", trace.design, trace.live ? "the live server" : titleOf(trace.database));
    if (steps.first > 0 || !reachesEnd()) {
        text += fmt::format(" · steps {} to {}", steps.first + 1, steps.end);
    }
    return text;
}

Trace withoutOutcome(Trace trace) {
    for (Event& event : trace.events) {
        event.effects.clear();
        event.violations.clear();
        event.logs.clear();
        event.answer = event.answer ? std::optional(Response{}) : std::nullopt;
        event.belief.reset();
        const bool isAnswer = event.message == Message::Reply || event.message == Message::ProviderReply;
        event.response = isAnswer ? std::optional(Response{}) : std::nullopt;
    }
    return trace;
}

} // namespace idemlab::writers
