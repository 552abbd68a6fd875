#include "core/export/writers/outcome.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::writers {
namespace {

std::string tallyText(const std::map<Operation, Tally>& tallies, Operation operation, std::string_view verb) {
    const auto found = tallies.find(operation);
    const Tally tally = found == tallies.end() ? Tally() : found->second;
    std::vector<std::string> sums;
    sums.reserve(tally.amounts.size());
    for (const auto& [currency, amount] : tally.amounts) {
        sums.push_back(formatMoney(amount, currency));
    }
    return fmt::format("{} {}", tally.count, verb) +
           (sums.empty() ? "" : fmt::format(" ({})", fmt::join(sums, " + ")));
}

} // namespace

std::vector<std::string> tallyLines(const Snapshot& snapshot) {
    constexpr std::array<std::string_view, Names<Operation>::all.size()> nouns{
        "Charges",          "Refunds",           "Orders",         "Emails", "Reservations",
        "Balance settings", "Balance additions", "Card deletions", "Reads"};
    std::vector<std::string> lines;
    for (const Operation operation : allOf<Operation>()) {
        if (snapshot.performed.contains(operation) || snapshot.intended.contains(operation)) {
            lines.push_back(fmt::format("{}: {}, {}", nouns[static_cast<std::size_t>(operation)],
                                        tallyText(snapshot.performed, operation, "made"),
                                        tallyText(snapshot.intended, operation, "intended")));
        }
    }
    return lines;
}

std::string verdictLine(const Trace& trace, const Snapshot& snapshot) {
    if (trace.live) {
        return "A trace from the live server is not judged.";
    }
    if (snapshot.brokenAt.empty()) {
        return snapshot.steps == trace.events.size() ? "✓ Every property holds."
                                                     : "No property is broken so far.";
    }
    std::vector<std::string> broken;
    broken.reserve(snapshot.brokenAt.size());
    for (const auto& [property, step] : snapshot.brokenAt) {
        broken.push_back(fmt::format("“{}” at step {}", nameOf(property), step + 1));
    }
    return fmt::format("✗ Broken: {}.", fmt::join(broken, ", "));
}

Closing closingOf(const Excerpt& excerpt) {
    if (excerpt.outcomeHidden) {
        return {{"What does each “?” stand for? How many effects are made?",
                 "Which properties break, and at which step?"}};
    }
    Playback playback(excerpt.trace);
    const Snapshot& snapshot = playback.seek(excerpt.steps.end);
    Closing closing{tallyLines(snapshot), layout::Ink::Muted};
    closing.lines.push_back(verdictLine(excerpt.trace, snapshot));
    if (!snapshot.brokenAt.empty()) {
        closing.ink = layout::Ink::Bad;
    } else if (excerpt.reachesEnd() && !excerpt.trace.live) {
        closing.ink = layout::Ink::Good;
    }
    return closing;
}

std::string resultOf(const Statement& statement) {
    if (statement.failure) {
        return std::string(trimmed(statement.failure->code + " " + statement.failure->message));
    }
    return statement.waitsFor.empty() ? statement.brief
                                      : fmt::format("waits for {}", fmt::join(statement.waitsFor, " and "));
}

std::vector<std::string> cellTexts(const RowState& row) {
    std::vector<std::string> texts;
    if (const std::optional<Row>& newest = row.written ? row.written : row.committed) {
        for (const Value& cell : *newest) {
            texts.push_back(cell.isString() ? cell.asString()
                            : cell.isInt()  ? std::to_string(cell.asInt())
                                            : "NULL");
        }
    }
    return texts;
}

std::string standingOf(const RowState& row) {
    if (!row.writer.empty()) {
        const std::string_view done = !row.written ? "deleted" : row.committed ? "changed" : "inserted";
        return fmt::format("{} by {}, uncommitted", done, row.writer);
    }
    return row.lockedBy.empty() ? "committed"
                                : fmt::format("committed, locked by {}", fmt::join(row.lockedBy, " and "));
}

} // namespace idemlab::writers
