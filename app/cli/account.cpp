#include "app/cli/account.h"

#include "core/trace/playback.h"
#include "core/trace/sentences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab {
namespace {

std::string tallyText(const std::map<Operation, Tally>& tallies) {
    std::vector<std::string> parts;
    for (const auto& [operation, tally] : tallies) {
        std::vector<std::string> amounts;
        for (const auto& [currency, amount] : tally.amounts) {
            amounts.push_back(formatMoney(amount, currency));
        }
        parts.push_back(counted(tally.count, nameOf(operation)) +
                        (amounts.empty() ? "" : fmt::format(" ({})", fmt::join(amounts, " + "))));
    }
    return parts.empty() ? "nothing" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string verdictText(const Trace& trace, const Snapshot& end) {
    if (trace.live) {
        return "This trace is from the live server, where no property is judged.\n";
    }
    if (end.brokenAt.empty()) {
        return "Every property holds in this run. `idemlab check` tries all the other orders.\n";
    }
    std::string text;
    for (const auto& [property, step] : end.brokenAt) {
        const auto violation =
            std::ranges::find(trace.events[step].violations, property, &Violation::property);
        text += fmt::format("BROKEN {} at step {}: {}\n", nameOf(property), step + 1, violation->reason);
    }
    return text;
}

} // namespace

std::string stepsText(const Trace& trace) {
    const std::size_t width = std::to_string(trace.events.size()).size() + 1;
    const std::string indent(width + 3, ' ');
    std::string text;
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        const Event& event = trace.events[step];
        if (!event.direction && step > 0 && trace.events[step - 1].direction &&
            event.kind != EventKind::Note) {
            text += indent + "-- The staging ends here, and the run plays out with no more faults. --\n";
        }
        const Sentence sentence = describeStep(trace, step);
        text += fmt::format("{:>{}} {} {}\n", step + 1, width, event.violations.empty() ? " " : "!",
                            sentence.headline);
        text += sentence.detail.empty() ? "" : indent + "  " + sentence.detail + "\n";
        for (const LogLine& log : event.logs) {
            if (log.level != LogLevel::Error) {
                text += fmt::format("{}  {}, line {}: {}\n", indent, nameOf(log.level), log.line, log.text);
            }
        }
    }
    return text;
}

std::string outcomeText(const Trace& trace) {
    const Snapshot end = finalSnapshot(trace);
    std::string text =
        fmt::format("Intended:  {}\nPerformed: {}\n", tallyText(end.intended), tallyText(end.performed));
    for (const ClientView& client : end.clients) {
        text += fmt::format("{} believes: {}, after {}\n", client.name, nameOf(client.belief),
                            counted(client.sent, "attempt"));
    }
    return text + "\n" + verdictText(trace, end);
}

} // namespace idemlab
