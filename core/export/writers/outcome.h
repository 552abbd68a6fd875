#pragma once

#include "core/export/writers/excerpt.h"
#include "core/trace/playback.h"

namespace idemlab::writers {

/// One line for each kind of effect, such as "Charges: 2 made ($100.00), 1 intended ($50.00)".
[[nodiscard]] std::vector<std::string> tallyLines(const Snapshot& snapshot);

/// Such as "Broken: once at step 12." Only a run that is over can hold every property.
[[nodiscard]] std::string verdictLine(const Trace& trace, const Snapshot& snapshot);

/// What stands under a diagram: the tallies and the verdict, or blanks for them.
struct Closing {
    std::vector<std::string> lines;
    layout::Ink ink = layout::Ink::Text; // of the last line
};

[[nodiscard]] Closing closingOf(const Excerpt& excerpt);

/// How a statement ended, such as "no row, no lock", "waits for phone.1" or "1213 deadlock".
[[nodiscard]] std::string resultOf(const Statement& statement);

/// The newest version of a record as text, one cell for each column.
[[nodiscard]] std::vector<std::string> cellTexts(const RowState& row);

/// Such as "committed, locked by phone.1".
[[nodiscard]] std::string standingOf(const RowState& row);

} // namespace idemlab::writers
