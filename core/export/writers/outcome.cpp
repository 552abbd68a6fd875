#include "core/export/writers/outcome.h"

#include "core/trace/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::writers {
namespace {

std::string tallyText(const std::map<Operation, Tally>& tallies, Operation operation, const Phrase& words) {
    const auto found = tallies.find(operation);
    const Tally tally = found == tallies.end() ? Tally() : found->second;
    std::vector<std::string> sums;
    sums.reserve(tally.amounts.size());
    for (const auto& [currency, amount] : tally.amounts) {
        sums.push_back(formatMoney(amount, currency));
    }
    return words.arg(tally.count) + (sums.empty() ? "" : fmt::format(" ({})", fmt::join(sums, " + ")));
}

} // namespace

std::vector<std::string> tallyLines(const Snapshot& snapshot) {

    std::vector<std::string> lines;
    for (const Operation operation : allOf<Operation>()) {
        if (snapshot.performed.contains(operation) || snapshot.intended.contains(operation)) {
            lines.push_back(
                fmt::format("{}: {}, {}", headingFor(operation),
                            tallyText(snapshot.performed, operation, translate("Export", "%1 made")),
                            tallyText(snapshot.intended, operation, translate("Export", "%1 intended"))));
        }
    }
    return lines;
}

std::string verdictLine(const Trace& trace, const Snapshot& snapshot) {
    if (trace.live) {
        return translate("Export", "A trace from the live server is not judged.");
    }
    if (snapshot.brokenAt.empty()) {
        return snapshot.steps == trace.events.size() ? translate("Export", "✓ Every property holds.")
                                                     : translate("Export", "No property is broken so far.");
    }
    std::vector<std::string> broken;
    broken.reserve(snapshot.brokenAt.size());
    for (const auto& [property, step] : snapshot.brokenAt) {
        broken.push_back(translate("Export", "“%1” at step %2").arg(nameOf(property), step + 1));
    }
    return translate("Export", "✗ Broken: %1.").arg(joinedWith(", ", broken));
}

Closing closingOf(const Excerpt& excerpt) {
    if (excerpt.outcomeHidden) {
        return {{translate("Export", "What does each “?” stand for? How many effects are made?"),
                 translate("Export", "Which properties break, and at which step?")}};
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
    return statement.waitsFor.empty()
               ? statement.brief
               : translate("Export", "waits for %1").arg(joinedWithAnd(statement.waitsFor));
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
        return (!row.written    ? translate("Export", "deleted by %1, uncommitted")
                : row.committed ? translate("Export", "changed by %1, uncommitted")
                                : translate("Export", "inserted by %1, uncommitted"))
            .arg(row.writer);
    }
    return row.lockedBy.empty()
               ? translate("Export", "committed")
               : translate("Export", "committed, locked by %1").arg(joinedWithAnd(row.lockedBy));
}

} // namespace idemlab::writers
