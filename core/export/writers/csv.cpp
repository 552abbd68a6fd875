#include "core/export/writers/outcome.h"
#include "core/export/writers/writers.h"
#include "core/trace/sentences.h"
#include "core/values/escaping.h"

namespace idemlab::writers {
namespace {

template <typename Item, typename Name>
std::string spaced(const std::vector<Item>& items, Name name) {
    std::string text;
    for (const Item& item : items) {
        text.append(text.empty() ? "" : " ").append(name(item));
    }
    return text;
}

std::string unlessZero(int number) {
    return number == 0 ? "" : std::to_string(number);
}

} // namespace

std::string csv(const Excerpt& excerpt) {
    std::string out = std::string(byteOrderMark) +
                      csvRecord({"step", "seconds", "event", "client", "attempt", "message", "key", "line",
                                 "sql", "result", "status", "effects", "broken", "headline", "detail"});
    for (std::size_t step = excerpt.steps.first; step < excerpt.steps.end; ++step) {
        const Event& event = excerpt.trace.events[step];
        const Sentence sentence = describeStep(excerpt.trace, step);
        out += csvRecord(
            {std::to_string(step + 1), std::to_string(event.time), std::string(nameOf(event.kind)),
             event.client, event.attempt, std::string(event.message ? nameOf(*event.message) : ""),
             event.request ? event.request->key.value_or("") : "", unlessZero(event.line),
             event.statement ? event.statement->sql : "", event.statement ? resultOf(*event.statement) : "",
             unlessZero(event.response ? event.response->status : 0),
             spaced(event.effects, [](const IntentEffect& made) { return made.effect.id; }),
             spaced(event.violations, [](const Violation& violation) { return nameOf(violation.property); }),
             sentence.headline, sentence.detail});
    }
    return out;
}

} // namespace idemlab::writers
