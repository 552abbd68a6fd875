#include "core/export/writers/excerpt.h"

#include "core/values/phrase.h"

namespace idemlab::writers {

std::string Excerpt::title() const {
    return trimmed(trace.title).empty() ? translate("Export", "Untitled run").text() : trace.title;
}

std::string Excerpt::subtitle() const {
    std::string text =
        (trace.live ? translate("Export", "%1 on the live server") : translate("Export", "%1 on %2"))
            .arg(trace.design, titleOf(trace.database));
    if (steps.first > 0 || !reachesEnd()) {
        text += " · " + translate("Export", "steps %1 to %2").arg(steps.first + 1, steps.end);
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
