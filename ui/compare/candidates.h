#pragma once

#include "core/compare/matrix.h"
#include "ui/document/document.h"

namespace idemlab::ui {

/// A design that can be compared, and how a scenario names it.
struct Candidate {
    QString title;
    std::shared_ptr<const Design> design;
    std::string name;
    std::optional<std::string> source;

    [[nodiscard]] Scenario appliedTo(Scenario scenario) const;
};

/// Such as "✓ Nothing is broken" or "✗ Breaks: One effect".
[[nodiscard]] QString verdictOf(const Summary& summary);

/// The built-in designs, and then the document's own if it has one.
[[nodiscard]] std::vector<Candidate> candidatesFor(const Document& document);

} // namespace idemlab::ui
